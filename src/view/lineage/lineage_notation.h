/* An operation of a lineage trace as a script would spell it. */
#pragma once

#include "analysis/lineage/lineage_values.h"
#include "base/writer.h"

/* Columns of a leaf's label inside an expression. */
enum { LONGEST_LABEL = 60 };

/* Writes the input at `position`, in parentheses if it binds less tightly than `binding`. */
typedef void lineage_input_writer(void *context, uint32_t position, unsigned binding);

/* "a - 0.001 * b", "t(X)"; in parentheses if it binds less tightly than `binding`. */
void lineage_write_operation(struct writer *out, const struct lineage *lineage,
                             const struct lineage_item *item, unsigned binding,
                             lineage_input_writer *write_input, void *context);

/* One item by itself, with its other inputs named by id: "%13 = %11 * 0.001", or a leaf's label. */
const char *lineage_statement(struct arena *arena, const struct lineage_values *values,
                              uint32_t item);

/* The script's name for the operator: "%*%", "colSums". */
const char *lineage_operator(const struct lineage *lineage, const struct lineage_item *item);

/* Products, solvers and the like: where the time usually goes. A trace holds no sizes or times. */
bool lineage_is_heavy(const struct lineage *lineage, const struct lineage_item *item);

/* The item as SystemDS prints it. */
const char *lineage_item_text(struct arena *arena, const struct lineage *lineage,
                              const struct lineage_dag *dag, uint32_t item);
