/* What a dump tells of the script behind it. */
#pragma once

#include "dml/file.h"
#include "ir/plan.h"

/* Each operation is a statement, nested in the first of its outermost block. Built-in
 * functions are only called. Variables may have names that the compiler made up. */
struct dml_file *outline_of_dump(struct arena *arena, const struct plan *plan);

bool has_builtin_namespace(const struct plan *plan, uint32_t function);

/* As a script calls it: "lm" for m_lm, "scaling.dml::center". */
const char *called_name(const struct plan *plan, uint32_t function);
