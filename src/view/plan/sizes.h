/* Sizes and counts, in the words that every output uses for them. */
#pragma once

#include "systemds/value.h"
#include "view/plan/describe.h"

/* Whether a listing gives the operation a shape and a size. */
bool shows_result(const struct plan *plan, uint32_t index);

/* "1.5 GB" if known, "~1.5 GB" if inferred, "up to 1.5 GB" for a worst case; and where a part is
 * unknown "at least 1.5 GB", "perhaps 1.5 GB" or "unknown". */
struct quantity describe_bytes(double bytes, enum certainty certainty, bool at_least);

/* "50,000 x 200", "≤50,000 x 200", "? x 200". */
const char *describe_dimensions(struct arena *arena, const struct value *value);

/* Of an operation's result: "1.5 GB", "up to 763 MB"; "" for a scalar and an unknown size. */
struct quantity describe_size(const struct plan *plan, uint32_t op);

/* What "12 operations" counts: no bookkeeping, and no step of a condition that its title tells. */
static inline bool is_operation(struct describer *describer, const struct plan *plan, uint32_t op) {
    return !op_is_bookkeeping(&plan->ops.items[op]) && op_is_shown(describer, op);
}

/* ": try -Xmx3g", to end a sentence about that heap, or that no machine has so much. */
const char *suggest_heap(struct arena *arena, double heap_mb);

/* "3g" or "384m": a round setting with that many MB and some to spare. */
struct quantity describe_heap_setting(double heap_mb);

/* "holds 994 MB at once, in a heap of 500 MB: try -Xmx3g" */
const char *describe_shortage(struct arena *arena, const struct plan *plan, uint32_t op);

/* "hops" or "instruction": what `struct counts` counts. */
const char *name_operations(const struct plan *plan, uint32_t count);
