/* SystemDS's own text, printed again from the IR. */
#pragma once

#include "ir/plan.h"

void write_raw_plan(struct writer *out, const struct plan *plan);

/* Without leading dashes or a final newline. */
void write_raw_operation(struct writer *out, const struct plan *plan, const struct operation *op);
void write_raw_block_title(struct writer *out, const struct plan *plan, const struct block *block);

/* Without the space before it. */
void write_raw_operand(struct writer *out, const struct plan *plan, const struct operand *operand);
