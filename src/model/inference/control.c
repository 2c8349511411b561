/* Blocks and branches. */
#include "model/inference/simulation.h"

static void run_operations(struct inference *run, uint32_t block, uint32_t first, uint32_t end) {
    struct block_run state = {block_at(run, block), first, end}, *outer = run->block;
    run->steps += end - first + 1;
    if (first == end)
        return;
    state.may_be_replanned = block_may_be_replanned(run->plan, state.block);
    run->block = &state;
    (run->plan->is_hops ? run_hops : run_instructions)(run);
    run->block = outer;
    arena_destroy(state.arena);
}

struct arena *block_arena(struct inference *run) {
    if (!run->block->arena)
        run->block->arena = arena_child(run->arena);
    return run->block->arena;
}

void run_own_operations(struct inference *run, uint32_t block) {
    run->predicates.count = 0;
    run->greater = NULL;
    note_block(run, block);
    run_operations(run, block, block_at(run, block)->first_op, block_at(run, block)->end_op);
}

enum answer run_condition(struct inference *run, uint32_t block) {
    run_own_operations(run, block);
    /* In one pass for all iterations, no variable can be trusted to stay as it is. */
    if (run->predicates.count != 1 || (is_hurried(run) && run->frame->loop))
        return ANSWER_MAYBE;
    const struct value *condition = run->predicates.items[0];
    if (condition->kind != VALUE_SCALAR || !is_constant(condition))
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

void choice_close(struct inference *run, struct choice *choice) {
    struct demand *demand = &current_context(run)->demand;
    demand->live.low = fmin(demand->live.low, choice->live);
    demand->pinned.low = fmin(demand->pinned.low, choice->pinned);
    run->steps += run->store.changes.count - choice->fork.first_change;
    fork_close(&run->store, &choice->fork);
}

static void run_arm(struct inference *run, uint32_t arm) {
    if (arm != NO_INDEX)
        run_blocks(run, arm + 1, block_at(run, arm)->end);
}

/* Only runs that reach their end are of interest. */
static bool arm_stops(const struct plan *plan, uint32_t arm) {
    if (arm == NO_INDEX || plan->blocks.items[arm].end == arm + 1)
        return false;
    const struct block *first = &plan->blocks.items[arm + 1];
    VEC_RANGE (op, plan->ops, first->first_op, first->end_op)
        if (op_has(op, OPCODE_STOPS))
            return true;
    return false;
}

/* In that share of the runs so far. */
static void run_share(struct inference *run, uint32_t arm, double share, bool is_sure) {
    struct runs runs = run->frame->runs;
    struct runs own = {share, share, is_sure && share > 0 ? share : 1, .assumed = !is_sure};
    run->frame->runs = runs_times(run, runs, own);
    run_arm(run, arm);
    run->frame->runs = runs;
}

/* An arm that only a guess rules out is followed, so that it is judged, but leaves no trace. */
static void run_unlikely_arm(struct inference *run, uint32_t arm) {
    struct calling_context *context = current_context(run), before = *context;
    struct fork fork = fork_open(&run->store);
    run_share(run, arm, 0, false);
    fork_switch(&run->store, &fork);
    run->store.changes.count = fork.first_change;
    before.calls = context->calls;
    *context = before;
}

/* `if (last > n) last = n` leaves the lesser of the two. Gives that variable, or 0. */
static symbol find_clamp(struct inference *run, const struct choice *choice,
                         const struct value *greater, const struct value *lesser,
                         struct value *clamped) {
    struct store *store = &run->store;
    store_merge_changes(store, choice->fork.first_change);
    for (uint32_t at = choice->fork.first_change; greater && at < store->changes.count; at++) {
        struct change change = store->changes.items[at];
        if (change.before == NO_INDEX || change.after == NO_INDEX)
            continue;
        const struct value *before = value_at(store, change.before),
                           *after = value_at(store, change.after);
        if ((before != greater || after != lesser) && (before != lesser || after != greater))
            continue;
        *clamped = combine_scalars(before == greater ? cell_min : cell_max, after, before);
        clamped->rests_on[OF_NUMBER] =
            unite(run->bases, before->rests_on[OF_NUMBER], after->rests_on[OF_NUMBER]);
        return change.variable;
    }
    return 0;
}

static void run_both_arms(struct inference *run, uint32_t block, uint32_t other, double share,
                          basis guess) {
    const struct block *own = block_at(run, block);
    bool only_compares = other == NO_INDEX;
    VEC_RANGE (op, run->plan->ops, own->first_op, own->end_op)
        only_compares &=
            op_info(op)->precedence != BINDS_AND && op_info(op)->precedence != BINDS_OR;
    const struct value *greater = only_compares ? run->greater : NULL, *lesser = run->lesser;
    struct choice choice = choice_open(run);
    choice.fork.guess = run->assumes ? guess : 0;
    run_share(run, block, share, !guess);
    struct value clamped;
    symbol variable = find_clamp(run, &choice, greater, lesser, &clamped);
    choice_switch(run, &choice);
    run_share(run, other, 1 - share, !guess);
    choice_close(run, &choice);
    run->has_open_sizes |= guess && choice.fork.has_crossed_shapes && run->in_main;
    if (variable)
        store_bind(&run->store, variable, store_scalar(&run->store, clamped));
}

static void run_branches(struct inference *run, uint32_t block, uint32_t other) {
    enum answer taken = run_condition(run, block);
    basis outer = run->frame->runs.basis, own = 0;
    double share = taken == ANSWER_YES;
    if (taken != ANSWER_MAYBE) {
        own = run->predicates.items[0]->rests_on[OF_NUMBER];
    } else if (arm_stops(run->plan, block) != arm_stops(run->plan, other)) {
        share = !arm_stops(run->plan, block);
    } else {
        double odds = run->predicates.count == 1 && run->predicates.items[0]->kind == VALUE_SCALAR
                          ? run->predicates.items[0]->rhythm.odds
                          : 0;
        share = run->is_cautious ? NAN : odds > 0 ? odds : stated_value(run, ASSUMED_TAKEN, block);
        own = isnan(share) ? assume(run, ASSUMED_TAKEN, block, 0.5, 1) : 0;
        share = isnan(share) ? 0.5 : fmin(1, share);
    }
    run->frame->runs.basis = unite(run->bases, outer, own);
    if (share > 0 && share < 1) {
        run_both_arms(run, block, other, share, own);
    } else {
        if (is_guess(own))
            run_unlikely_arm(run, share ? other : block);
        run_arm(run, share ? block : other);
    }
    run->frame->runs.basis = outer;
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
