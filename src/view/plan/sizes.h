/* Sizes and counts, in the words that every output uses for them. */
#pragma once

#include "model/model.h"
#include "systemds/heap.h"
#include "view/plan/describe.h"

/* Whether a listing gives the operation a shape and a size. */
bool shows_result(const struct plan *plan, uint32_t index);

/* "50,000 x 200", "≤50,000 x 200", "? x 200". */
const char *describe_dimensions(struct arena *arena, const struct value *value);

/* Of a value: "1.5 GB", "up to 763 MB"; "" for an unknown size. */
struct quantity describe_value_size(const struct value *value);

/* Of an operation's result: "1.5 GB", "up to 763 MB"; "" for a scalar and an unknown size. */
struct quantity describe_size(struct model *model, uint32_t op);

/* What "12 operations" counts: no bookkeeping, and no step of a condition that its title tells. */
static inline bool is_operation(struct describer *describer, const struct plan *plan, uint32_t op) {
    return !op_is_bookkeeping(&plan->ops.items[op]) && op_is_shown(describer, op);
}

/* "hops" or "instruction": what `struct counts` counts. */
const char *name_operations(const struct plan *plan, uint32_t count);
