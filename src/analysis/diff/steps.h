/* The steps of diff_plans(), in their order. */
#pragma once

#include "analysis/diff/canonical.h"
#include "analysis/diff/growth.h"
#include "analysis/diff/pairing.h"

/* Without `aspects`, the side whose index is NO_INDEX lacks it. Valid until the next is added. */
struct change *add_change(struct plan_diff *diff, enum change_subject subject, uint32_t old,
                          uint32_t new, unsigned aspects);

/* The same for what only `side` has. */
struct change *add_single(struct plan_diff *diff, const struct compared_plan *side,
                          enum change_subject subject, uint32_t index);

/* Adds to diff->renames, for an old function that has a partner. */
void find_renames(struct plan_diff *diff, uint32_t function);

/* Equal for functions that run the same operators on the same shapes, whatever their names. */
uint64_t hash_of_operations(const struct canonical_plan *canonical, uint32_t index);

static inline const struct block *block_at(const struct compared_plan *side, uint32_t block) {
    return &side->plan->blocks.items[block];
}

/* Finds the partners of the blocks and nodes in both sides' `graph`. */
void match_graphs(struct arena *scratch, struct plan_diff *diff);

/* The input of `node` in that slot, or NULL. `hint` is its likely position. */
const struct value_input *input_in_slot(const struct value_graph *graph, uint32_t node,
                                        uint64_t slot, uint32_t hint);

/* Adds at least one change if the graphs differ. */
void list_function_changes(struct plan_diff *diff);

/* For a function that only `side` has: one change for it, and one per distributed operation. */
void list_whole_function(struct plan_diff *diff, const struct compared_plan *side,
                         uint32_t function);

/* Whether it is distributed, or calls a function that both plans have and that leads to distributed
 * work. The operations of other functions are changes themselves. */
bool leads_to_spark(const struct compared_plan *side, const struct operation *op);

/* Sets every verdict. Adds changes for the peak of memory, and for work that grew or fell in an
 * operation or a loop that did not itself change. */
void judge_changes(struct plan_diff *diff);

/* While they are judged: the change of that operation or block, or NULL. */
struct change *change_at(const struct plan_diff *diff, const struct compared_plan *side,
                         enum change_subject subject, uint32_t index);

/* Tells the edit from its effects. Worst first, and among harmless changes the edit first. */
void rank_changes(struct plan_diff *diff);

/* For diff->hiding_call. */
uint32_t find_hiding_call(const struct plan_diff *diff);
