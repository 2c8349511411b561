/* An operation of a compiled script as its author would write it: "t(Z) %*% Z" for tsmm. */
#pragma once

#include "base/writer.h"
#include "ir/plan.h"

/* Whether it computes what a hop says, and is not a step that SystemDS put before or after. */
bool has_script_terms(const struct plan *plan, uint32_t op);

/* Values without a name are written out, as deep as fits in `columns`. */
void write_script_terms(struct writer *out, const struct plan *plan, uint32_t op, size_t columns);
