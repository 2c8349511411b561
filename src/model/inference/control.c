/* Blocks and branches. */
#include "model/inference/simulation.h"

static void run_operations(struct inference *run, uint32_t block, uint32_t first, uint32_t end) {
    const struct plan *plan = run->plan;
    struct block_run state = {.block = &plan->blocks.items[block], .first = first, .end = end};
    run->steps += end - first + 1;
    if (first == end)
        return;
    (plan->is_hops ? run_hops : run_instructions)(run, &state);
    arena_destroy(state.arena);
}

void run_own_operations(struct inference *run, uint32_t block) {
    run->predicates.count = 0;
    note_block(run, block);
    run_operations(run, block, run->plan->blocks.items[block].first_op,
                   run->plan->blocks.items[block].end_op);
}

enum answer run_condition(struct inference *run, uint32_t block) {
    run_own_operations(run, block);
    /* In one pass for all iterations, no variable can be trusted to stay as it is. */
    if (run->predicates.count != 1 || (is_hurried(run) && run->frame->loop))
        return ANSWER_MAYBE;
    const struct value *condition = run->predicates.items[0];
    if (condition->kind != VALUE_SCALAR || !is_exact(condition->number) ||
        (condition->flags & VALUE_VARIES))
        return ANSWER_MAYBE;
    return condition->number.low != 0 ? ANSWER_YES : ANSWER_NO;
}

struct choice choice_open(struct inference *run) {
    const struct demand *demand = &current_context(run)->demand;
    return (struct choice){fork_open(&run->store), demand->live.low, demand->pinned.low};
}

void choice_switch(struct inference *run, struct choice *choice) {
    struct demand *demand = &current_context(run)->demand;
    struct choice before = *choice;
    choice->live = demand->live.low;
    choice->pinned = demand->pinned.low;
    demand->live.low = before.live;
    demand->pinned.low = before.pinned;
    fork_switch(&run->store, &choice->fork);
}

void choice_close(struct inference *run, const struct choice *choice) {
    struct demand *demand = &current_context(run)->demand;
    demand->live.low = fmin(demand->live.low, choice->live);
    demand->pinned.low = fmin(demand->pinned.low, choice->pinned);
    run->steps += run->store.changes.count - choice->fork.first_change;
    fork_close(&run->store, &choice->fork);
}

static void run_arm(struct inference *run, uint32_t arm) {
    if (arm != NO_INDEX)
        run_blocks(run, arm + 1, run->plan->blocks.items[arm].end);
}

/* Only runs that reach their end are of interest. */
static bool arm_stops(const struct plan *plan, uint32_t arm) {
    if (arm == NO_INDEX || plan->blocks.items[arm].end == arm + 1)
        return false;
    const struct block *first = &plan->blocks.items[arm + 1];
    for (uint32_t op = first->first_op; op < first->end_op; op++)
        if (op_has(&plan->ops.items[op], OPCODE_STOPS))
            return true;
    return false;
}

static void run_branches(struct inference *run, uint32_t block, uint32_t other) {
    enum answer taken = run_condition(run, block);
    if (taken == ANSWER_MAYBE && arm_stops(run->plan, block) != arm_stops(run->plan, other))
        taken = arm_stops(run->plan, block) ? ANSWER_NO : ANSWER_YES;
    if (taken != ANSWER_MAYBE) {
        run_arm(run, taken == ANSWER_YES ? block : other);
        return;
    }
    struct runs runs = run->frame->runs;
    run->frame->runs.count /= 2;
    run->frame->runs.in_sequence /= 2;
    run->frame->runs.assumed = true;
    struct choice choice = choice_open(run);
    run_arm(run, block);
    choice_switch(run, &choice);
    run_arm(run, other);
    choice_close(run, &choice);
    run->frame->runs = runs;
}

void run_blocks(struct inference *run, uint32_t first, uint32_t end) {
    const struct block *blocks = run->plan->blocks.items;
    if (run->depth == DEEPEST_BLOCK) {
        run->gave_up |= first < end;
        return;
    }
    run->depth++;
    for (uint32_t index = first, last; index < end && run->steps <= MOST_STEPS;
         index = blocks[last].end) {
        uint32_t other = block_else(run->plan, index);
        last = other == NO_INDEX ? index : other;
        if (blocks[index].kind == BLOCK_IF) {
            run_branches(run, index, other);
        } else if (block_is_loop(&blocks[index])) {
            run_loop(run, index);
        } else {
            run_own_operations(run, index);
            run_arm(run, index);
        }
        if (run->plan->is_hops)
            end_hop_variables(run, index);
        else
            run_operations(run, last, blocks[last].first_exit, blocks[last].end_exit);
    }
    run->depth--;
}
