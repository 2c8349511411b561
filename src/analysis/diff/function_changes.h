/* The changes inside one function, before they are judged. */
#pragma once

#include "analysis/diff/diff.h"
#include "analysis/diff/matching.h"

/* Distributed work that computes, or a call of a function that both plans have and that leads to
 * some. The operations of other functions are changes themselves. */
bool does_or_calls_spark_work(const struct compared_plan *side, const struct operation *op);

/* Adds at least one change, for two versions whose hashes differ. */
void list_function_changes(struct arena *arena, struct plan_diff *diff,
                           const struct matching *matching);

/* For a function that only `side` has: one change for it, and one per distributed operation. */
void list_whole_function(struct arena *arena, struct plan_diff *diff,
                         const struct compared_plan *side, uint32_t function);
