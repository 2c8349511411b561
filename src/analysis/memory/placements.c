#include "analysis/memory/placements.h"

#include <float.h>

#include "analysis/memory/sized_operations.h"

struct verdict {
    double local_from, compiled_local_from;
    uint32_t followed; /* an operation, or NO_INDEX */
    uint8_t reason;    /* enum reason_kind, by the rules */
};

struct placements {
    struct arena *arena;
    const struct plan *plan;
    const struct inference *inference;
    double budget;
    enum tristate single_node;
    struct verdict **blocks; /* NULL until it is solved */
    VEC(struct sized_operation) sized;
};

struct placements *placements_create(struct arena *arena, const struct plan *plan,
                                     const struct inference *inference) {
    struct placements *placements = NEW(arena, struct placements);
    *placements =
        (struct placements){.arena = arena,
                            .plan = plan,
                            .inference = inference,
                            .budget = plan_budget(plan),
                            .blocks = NEW_ARRAY(arena, struct verdict *, plan->blocks.count)};
    return placements;
}

static enum exec_type remote_exec(const struct plan *plan) {
    return plan->header.budget_mb.remote_count == 2 ? EXEC_MR : EXEC_SPARK;
}

static bool is_over_budget(const struct placements *placements, const struct operation *op) {
    return (double)op_estimate(placements->plan, op)->total * MEGABYTE > placements->budget;
}

/* With a cluster, arithmetic that exceeds the budget is never local. */
static bool is_single_node(struct placements *placements) {
    if (placements->single_node == UNSTATED) {
        bool overflows = false, distributes = false;
        VEC_EACH (op, placements->plan->ops) {
            distributes |= op_is_distributed(op);
            overflows |= op->exec == EXEC_CP && is_over_budget(placements, op) &&
                         op_has(op, OPCODE_ARITHMETIC) &&
                         opcode_placement(op_info(op)) != PLACED_LOCALLY &&
                         opcode_placement(op_info(op)) != PLACED_BY_SIZE;
        }
        placements->single_node =
            plan_is_single_node(placements->plan) || (overflows && !distributes) ? STATED_TRUE
                                                                                 : STATED_FALSE;
    }
    return placements->single_node == STATED_TRUE;
}

/* Returns whether it took the inferred sizes in place of the printed ones. */
static bool set_need(const struct placements *placements, uint32_t index, bool recompiled,
                     struct sized_operation *sized) {
    const struct plan *plan = placements->plan;
    const struct operation *op = &plan->ops.items[index];
    const struct execution *execution = largest_execution(placements->inference, index);
    bool is_inferred =
        execution && (!op_hop(plan, op) || (recompiled && !hop_states_need(plan, op)));
    if (is_inferred) {
        size_by_execution(sized, execution);
    } else {
        struct need need = op_need(plan, op);
        sized->need = need.at_least      ? UNKNOWN
                      : op_hop(plan, op) ? (double)op_estimate(plan, op)->total * MEGABYTE + HALF_MB
                                         : need.bytes;
        /* Its readers need more than a variable does. */
        if (recompiled && sized->rule == PLACED_AS_DATA && !op_has(op, OPCODE_NO_RESULT) &&
            (!op_hop(plan, op) || !hop_states_need(plan, op)))
            sized->need = 0;
    }
    if (op->exec == EXEC_NONE || op_is_distributed(op))
        return is_inferred;
    /* What is local above the budget has a rule that the text does not show, as lists have. */
    if (sized->need < 0 || sized->has_huge_dimension || is_over_budget(placements, op))
        sized->rule = sized->rule == PLACED_AS_DATA ? PLACED_AS_DATA : PLACED_LOCALLY;
    sized->need = sized->need < 0 || is_over_budget(placements, op)
                      ? 0
                      : fmin(sized->need, placements->budget - HALF_MB);
    return is_inferred;
}

static void note_reader(struct sized_operation *input, double own) {
    input->second_lowest_reader =
        fmin(input->second_lowest_reader, fmax(own, input->lowest_reader));
    input->lowest_reader = fmin(input->lowest_reader, own);
}

/* Releases differ in details. Where the rules contradict the dump, the dump is right. */
static void follow_dump(const struct placements *placements, const struct operation *op,
                        const struct sized_operation *sized, bool may_move,
                        struct placement *placement) {
    if (op->exec == EXEC_NONE || op_is_distributed(op) == (placement->reason != REASON_NONE))
        return;
    if (!op_is_distributed(op)) {
        *placement = (struct placement){.local_from = own_local_from(sized)};
    } else if (!may_move) {
        *placement = (struct placement){.reason = REASON_UNEXPLAINED, .local_from = INFINITY};
        for (size_t at = 0; at < COUNT_OF(sized->inputs); at++) {
            const struct sized_operation *input = sized->inputs[at];
            if (input && input->local_from > placements->budget &&
                (!placement->followed || input->local_from > placement->local_from))
                *placement = (struct placement){REASON_FOLLOWS_INPUT, input, input->local_from};
        }
    }
}

/* Returns whether any hop had unknown sizes. */
static bool solve(struct placements *placements, const struct block *block, bool recompiled,
                  struct verdict *verdicts) {
    const struct plan *plan = placements->plan;
    uint32_t first = block->first_op, count = block->end_op - first;
    struct sized_operation *sized = placements->sized.items;
    link_sized_operations(plan, first, block->end_op, sized);
    bool has_unknown = false, has_inferred = false;
    for (uint32_t at = 0; at < count; at++) {
        const struct operation *op = &plan->ops.items[first + at];
        has_unknown |= op_hop(plan, op) && !hop_states_need(plan, op);
        has_inferred |= set_need(placements, first + at, recompiled, &sized[at]);
        EACH_OPERAND (operand, plan, op)
            if (input_producer(plan, operand) && operand->source - first < at &&
                op_class_of(op) != OP_FREE)
                note_reader(&sized[operand->source - first], own_local_from(&sized[at]));
    }
    bool may_move = has_inferred && block_may_be_replanned(plan, block) &&
                    !inference_found_forced_mode(placements->inference);
    for (uint32_t at = 0; at < count; at++) {
        struct placement placement =
            place_operation(&sized[at], placements->budget, remote_exec(plan) == EXEC_SPARK);
        follow_dump(placements, &plan->ops.items[first + at], &sized[at], may_move, &placement);
        if (op_is_distributed(&plan->ops.items[first + at]) &&
            inference_found_forced_mode(placements->inference))
            placement = (struct placement){
                placement.reason == REASON_FOLLOWS_INPUT ? REASON_UNEXPLAINED : placement.reason,
                NULL, INFINITY};
        sized[at].local_from = verdicts[at].local_from = placement.local_from;
        verdicts[at].reason = (uint8_t)placement.reason;
        verdicts[at].followed =
            placement.followed ? first + (uint32_t)(placement.followed - sized) : NO_INDEX;
        if (!recompiled || !plan->is_hops)
            verdicts[at].compiled_local_from = placement.local_from;
    }
    return has_unknown;
}

static const struct verdict *verdict_of(struct placements *placements, uint32_t op) {
    const struct plan *plan = placements->plan;
    uint32_t index = plan->ops.items[op].block;
    const struct block *block = &plan->blocks.items[index];
    if (!placements->blocks[index]) {
        struct verdict *verdicts =
            NEW_ARRAY(placements->arena, struct verdict, block->end_op - block->first_op);
        VEC_RESERVE(placements->arena, placements->sized, block->end_op - block->first_op);
        if ((!plan->is_hops || solve(placements, block, false, verdicts)) &&
            (!plan->is_hops || block_may_be_replanned(plan, block)))
            solve(placements, block, true, verdicts);
        placements->blocks[index] = verdicts;
    }
    return &placements->blocks[index][op - block->first_op];
}

static bool is_in_block(const struct plan *plan, uint32_t op) {
    const struct block *block = op_block(plan, &plan->ops.items[op]);
    return op >= block->first_op && op < block->end_op;
}

static double prediction(struct placements *placements, uint32_t index, bool recompiled) {
    const struct plan *plan = placements->plan;
    const struct operation *op = &plan->ops.items[index];
    if (placements->budget < 0 ||
        (op->exec != EXEC_CP && op->exec != EXEC_GPU && !op_is_distributed(op)))
        return UNKNOWN;
    if (is_single_node(placements) || !is_in_block(plan, index))
        return op_is_distributed(op) ? UNKNOWN : 0;
    const struct execution *execution = largest_execution(placements->inference, index);
    if ((recompiled || !plan->is_hops) &&
        (execution ? execution->is_fused
                   : inference_rules_out(placements->inference, op->block) ||
                         (!plan->is_hops && op_is_distributed(op) && !op_needs_memory(plan, op))))
        return UNKNOWN;
    const struct verdict *verdict = verdict_of(placements, index);
    return recompiled ? verdict->local_from : verdict->compiled_local_from;
}

double local_from(struct placements *placements, uint32_t op) {
    return prediction(placements, op, true);
}

double compiled_local_from(struct placements *placements, uint32_t op) {
    return prediction(placements, op, false);
}

enum exec_type exec_at(const struct plan *plan, uint32_t index, double from, double budget) {
    const struct operation *op = &plan->ops.items[index];
    if (from < 0)
        return EXEC_NONE;
    if (op_is_distributed(op))
        return budget >= from ? EXEC_CP : op->exec;
    return budget >= from ? op->exec : remote_exec(plan);
}

struct reason why_distributed(struct placements *placements, uint32_t index) {
    const struct plan *plan = placements->plan;
    const struct operation *op = &plan->ops.items[index];
    struct reason reason = {.need = inferred_need(plan, placements->inference, index),
                            .input = NO_INDEX};
    if (!op_is_distributed(op))
        return reason;
    double budget = placements->budget;
    if (op_class_of(op) == OP_REBLOCK || op_class_of(op) == OP_CACHE) {
        reason.kind = REASON_LOADS;
        return reason;
    }
    /* Mostly its own size tells, and its block need not be solved. */
    struct sized_operation alone = sized_alone(plan, op);
    bool surely_exceeds = !op_hop(plan, op) && budget >= 0 && reason.need.bytes >= budget;
    alone.need = reason.need.at_least && !surely_exceeds
                     ? UNKNOWN
                     : reason.need.bytes + (op_hop(plan, op) ? HALF_MB + 1 : 0);
    reason.kind = place_operation(&alone, budget < 0 ? DBL_MAX : budget, false).reason;
    if (reason.kind == REASON_NONE && (budget < 0 || !is_in_block(plan, index))) {
        reason.kind = REASON_UNEXPLAINED;
    } else if (reason.kind == REASON_NONE) {
        const struct verdict *verdict = verdict_of(placements, index);
        reason.becomes_local = verdict->reason == REASON_NONE;
        reason.kind = reason.becomes_local ? REASON_UNKNOWN_SIZE : verdict->reason;
        reason.input = verdict->followed;
        /* SystemDS plans with the worst case. */
        if (reason.kind == REASON_OVER_BUDGET && verdict->local_from > reason.need.bytes + MEGABYTE)
            reason.need =
                (struct need){.bytes = verdict->local_from, .certainty = CERTAINTY_WORST_CASE};
    }
    if (reason.kind == REASON_OVER_BUDGET)
        reason.excess = fmax(0, reason.need.bytes - budget);
    return reason;
}

struct ranked_op {
    double budget;
    uint32_t op;
};

static int by_budget(const void *left, const void *right) {
    const struct ranked_op *a = left, *b = right;
    return a->budget != b->budget ? ORDER(a->budget, b->budget) : ORDER(a->op, b->op);
}

struct heap_steps *heap_steps_of(struct arena *arena, struct placements *placements) {
    const struct plan *plan = placements->plan;
    if (placements->budget < 0)
        return NULL;
    struct heap_steps *result = NEW(arena, struct heap_steps);
    VEC(struct ranked_op) ranked = {0};
    double highest = HALF_MB;
    for (uint32_t op = 0; op < plan->ops.count; op++) {
        double from = op_is_work(plan, &plan->ops.items[op]) ? local_from(placements, op) : 0;
        if (isinf(from))
            VEC_PUSH(arena, result->stuck, op);
        else
            highest = fmax(highest, from);
        if (isfinite(from) && from > placements->budget)
            VEC_PUSH(arena, ranked, (struct ranked_op){from, op});
    }
    result->single_node = is_single_node(placements);
    result->known_heap_mb = heap_mb_for(highest);
    result->local_heap_mb =
        result->stuck.count || result->single_node ? UNKNOWN : result->known_heap_mb;
    VEC_SORT(ranked, by_budget);
    VEC_EACH (next, ranked) {
        if (!result->steps.count ||
            heap_mb_for(VEC_LAST(result->steps).budget) != heap_mb_for(next->budget))
            VEC_PUSH(arena, result->steps, (struct budget_step){0});
        VEC_LAST(result->steps).budget = next->budget;
        VEC_PUSH(arena, VEC_LAST(result->steps).ops, next->op);
    }
    return result;
}
