/* A block is solved when it is first asked about: as it was compiled, and as it will be recompiled
 * in each calling context. */
#include <float.h>

#include "model/cache.h"

struct verdict {
    double local_from, own_from;
    uint32_t followed;  /* an operation, or NO_INDEX */
    uint8_t own_reason; /* enum reason_kind */
    bool is_undecided;
};

struct block_verdicts {
    struct verdict *compiled; /* of hops only */
    struct verdict *expected; /* the worst of any context */
};

bool is_forced_on_spark(struct model *model) {
    return inference_of(model)->is_forced;
}

static bool is_over_budget(const struct plan *plan, const struct operation *op) {
    return (double)op_estimate(plan, op)->total * MEGABYTE > plan_budget(plan);
}

/* With a cluster, arithmetic that exceeds the budget is never local. */
bool has_no_cluster(struct model *model) {
    const struct plan *plan = model->plan;
    struct cache *cache = cache_of(model);
    if (cache->has_no_cluster == UNSTATED) {
        bool overflows = false, distributes = false;
        VEC_EACH (op, plan->ops) {
            distributes |= op_is_distributed(op);
            overflows |= op->exec == EXEC_CP && is_over_budget(plan, op) &&
                         op_has(op, OPCODE_ARITHMETIC) &&
                         opcode_placement(op_info(op)) != PLACED_LOCALLY &&
                         opcode_placement(op_info(op)) != PLACED_BY_SIZE;
        }
        cache->has_no_cluster =
            plan_is_single_node(plan) || (overflows && !distributes) ? STATED_TRUE : STATED_FALSE;
    }
    return cache->has_no_cluster == STATED_TRUE;
}

/* `execution` is NULL before recompilation. Returns whether it took the inferred sizes in place of
 * the printed ones. */
static bool set_need(const struct plan *plan, const struct operation *op, bool recompiled,
                     const struct execution *execution, struct sized_operation *sized) {
    bool is_stated = op_hop(plan, op) && hop_states_need(plan, op);
    if (execution && !is_stated) {
        size_by_execution(sized, execution);
    } else if (recompiled && !is_stated && sized->rule == PLACED_AS_DATA &&
               !op_has(op, OPCODE_NO_RESULT)) {
        sized->need = 0; /* its readers need more than a variable does */
    } else {
        struct need need = op_need(plan, op);
        sized->need = need.at_least      ? UNKNOWN
                      : op_hop(plan, op) ? (double)op_estimate(plan, op)->total * MEGABYTE + HALF_MB
                                         : need.bytes;
    }
    if (op->exec != EXEC_NONE && !op_is_distributed(op)) {
        /* What is local above the budget has a rule that the text does not show, as lists have. */
        bool is_exempt = sized->need < 0 || is_over_budget(plan, op);
        if ((is_exempt || sized->has_huge_dimension) && sized->rule != PLACED_AS_DATA)
            sized->rule = PLACED_LOCALLY;
        sized->need = is_exempt ? 0 : fmin(sized->need, plan_budget(plan) - HALF_MB);
    }
    return execution && !is_stated;
}

static void note_reader(struct sized_operation *input, double own) {
    input->second_lowest_reader =
        fmin(input->second_lowest_reader, fmax(own, input->lowest_reader));
    input->lowest_reader = fmin(input->lowest_reader, own);
}

/* Releases differ in details. Where the rules contradict the dump, the dump is right. */
static void follow_dump(struct model *model, const struct operation *op,
                        const struct sized_operation *sized, bool may_move,
                        struct placement *placement) {
    double budget = plan_budget(model->plan);
    if (op_is_distributed(op) && is_forced_on_spark(model)) {
        placement->local_from = INFINITY;
        placement->followed = NULL;
    }
    if (op->exec == EXEC_NONE || op_is_distributed(op) == (placement->local_from > budget))
        return;
    placement->followed = NULL;
    if (!op_is_distributed(op)) {
        placement->local_from = placement->own_from;
    } else if (!may_move) {
        placement->local_from = INFINITY;
        for (size_t at = 0; at < COUNT_OF(sized->inputs); at++) {
            const struct sized_operation *input = sized->inputs[at];
            if (input && input->local_from > budget &&
                (!placement->followed || input->local_from > placement->local_from)) {
                placement->followed = input;
                placement->local_from = input->local_from;
            }
        }
    }
}

/* `executions` has one for each operation, or NULL; it is NULL itself before recompilation. */
static void solve(struct arena *scratch, struct model *model, const struct block *block,
                  const struct execution **executions, struct verdict *verdicts) {
    const struct plan *plan = model->plan;
    uint32_t first = block->first_op, count = block->end_op - first;
    struct placer placer = placer_of(scratch, plan, first, block->end_op);
    struct sized_operation *sized = placer.sized;
    bool has_inferred = false;
    for (uint32_t at = 0; at < count; at++) {
        const struct operation *op = op_in(plan, first + at);
        has_inferred |=
            set_need(plan, op, executions, executions ? executions[at] : NULL, &sized[at]);
        EACH_OPERAND (operand, plan, op)
            if (input_producer(plan, operand) && operand->source - first < at &&
                op_class_of(op) != OP_FREE)
                note_reader(&sized[operand->source - first], own_local_from(&sized[at]));
    }
    bool may_move = has_inferred && block_may_be_replanned(plan, block);
    for (uint32_t at = 0; at < count; at++) {
        struct placement placement = placer_place(&placer, first + at);
        follow_dump(model, op_in(plan, first + at), &sized[at], may_move, &placement);
        sized[at].local_from = placement.local_from;
        uint32_t followed = placement.followed ? (uint32_t)(placement.followed - sized) : NO_INDEX;
        bool is_undecided = isinf(placement.own_from)
                                ? placement.own_reason == REASON_UNKNOWN_SIZE
                                : placement.followed && placement.own_from <= plan_budget(plan) &&
                                      verdicts[followed].is_undecided;
        verdicts[at] = (struct verdict){placement.local_from, placement.own_from,
                                        placement.followed ? first + followed : NO_INDEX,
                                        (uint8_t)placement.own_reason,
                                        is_undecided && !is_forced_on_spark(model)};
        if (executions && executions[at] && executions[at]->follows_until > placement.local_from) {
            verdicts[at].local_from = executions[at]->follows_until;
            verdicts[at].followed = executions[at]->followed;
        }
    }
}

static const struct execution *largest_in(struct model *model, uint32_t op, uint32_t context) {
    const struct execution *largest = NULL;
    for (const struct execution *each = executions_of(model, op); each; each = each->next)
        if (each->calling_context == context && (!largest || needs_more(each, largest)))
            largest = each;
    return largest;
}

static index_vec contexts_of(struct arena *arena, struct model *model, const struct block *block) {
    struct map seen = {.arena = arena};
    index_vec contexts = {0};
    for (uint32_t op = block->first_op; op < block->end_op; op++)
        for (const struct execution *each = executions_of(model, op); each; each = each->next)
            if (map_number(&seen, each->calling_context) == contexts.count)
                VEC_PUSH(arena, contexts, each->calling_context);
    if (!contexts.count)
        VEC_PUSH(arena, contexts, NO_INDEX);
    return contexts;
}

/* A hop plan's block that is not recompiled stays as `compiled` has it. */
static struct verdict *solve_contexts(struct arena *scratch, struct model *model,
                                      const struct block *block, const struct verdict *compiled) {
    uint32_t first = block->first_op, count = block->end_op - first;
    struct verdict *worst = NEW_ARRAY(cache_of(model)->arena, struct verdict, count);
    struct verdict *own = NEW_ARRAY(scratch, struct verdict, count);
    const struct execution **executions = NEW_ARRAY(scratch, const struct execution *, count);
    bool *has_run = NEW_ARRAY(scratch, bool, count);
    index_vec contexts = contexts_of(scratch, model, block);
    struct arena *pass = arena_child(scratch);
    VEC_EACH (context, contexts) {
        for (uint32_t at = 0; at < count; at++)
            executions[at] = largest_in(model, first + at, *context);
        if (compiled && !block_may_be_replanned(model->plan, block))
            memcpy(own, compiled, count * sizeof *own);
        else
            solve(pass, model, block, executions, own);
        arena_reset(pass);
        for (uint32_t at = 0; at < count; at++) {
            bool runs = executions[at] && !executions[at]->is_fused;
            if (runs ? !has_run[at] || own[at].local_from > worst[at].local_from
                     : context == contexts.items)
                worst[at] = own[at];
            has_run[at] |= runs;
            for (const struct execution *each = executions_of(model, first + at); each;
                 each = each->next)
                if (each->calling_context == *context)
                    cache_of(model)->executions[each->index] = own[at];
        }
    }
    return worst;
}

/* With an execution, in its calling context. */
static const struct verdict *verdict_of(struct model *model, uint32_t op,
                                        const struct execution *execution, bool recompiled) {
    const struct plan *plan = model->plan;
    const struct block *block = op_block(plan, op_in(plan, op));
    struct cache *cache = cache_of(model);
    struct arena *arena = cache->arena;
    if (!cache->blocks) {
        cache->blocks = NEW_ARRAY(arena, struct block_verdicts, plan->blocks.count);
        cache->executions = NEW_ARRAY(arena, struct verdict, inference_of(model)->executions);
    }
    struct block_verdicts *verdicts = &cache->blocks[VEC_INDEX(plan->blocks, block)];
    if (!verdicts->expected) {
        struct arena *scratch = arena_child(arena);
        if (plan->is_hops) {
            verdicts->compiled = NEW_ARRAY(arena, struct verdict, block->end_op - block->first_op);
            solve(scratch, model, block, NULL, verdicts->compiled);
        }
        verdicts->expected = solve_contexts(scratch, model, block, verdicts->compiled);
        arena_destroy(scratch);
    }
    if (execution)
        return &cache->executions[execution->index];
    return &(recompiled ? verdicts->expected : verdicts->compiled)[op - block->first_op];
}

/* An exit instruction is not. */
static bool is_in_block(const struct plan *plan, uint32_t op) {
    const struct block *block = op_block(plan, op_in(plan, op));
    return op >= block->first_op && op < block->end_op;
}

/* Whether recompilation leaves nothing of it that runs by itself. */
static bool vanishes(struct model *model, uint32_t index, const struct execution *execution) {
    const struct plan *plan = model->plan;
    const struct operation *op = op_in(plan, index);
    const struct execution *each = executions_of(model, index);
    if (execution)
        return execution->is_fused;
    if (!each)
        return inference_rules_out(inference_of(model), op->block) ||
               (!plan->is_hops && op_is_distributed(op) && !op_needs_memory(plan, op));
    while (each && each->is_fused)
        each = each->next;
    return !each;
}

/* Only a hop plan has one from before recompilation. */
static double prediction(struct model *model, uint32_t index, const struct execution *execution,
                         bool recompiled) {
    const struct plan *plan = model->plan;
    const struct operation *op = op_in(plan, index);
    if (plan_budget(plan) < 0 ||
        (op->exec != EXEC_CP && op->exec != EXEC_GPU && !op_is_distributed(op)))
        return UNKNOWN;
    if (has_no_cluster(model) || !is_in_block(plan, index))
        return op_is_distributed(op) ? UNKNOWN : 0;
    if (recompiled && (never_runs(model, index) || vanishes(model, index, execution)))
        return UNKNOWN;
    return verdict_of(model, index, execution, recompiled)->local_from;
}

double local_from_of(struct model *model, uint32_t op) {
    return prediction(model, op, NULL, true);
}

double local_from_in(struct model *model, const struct execution *execution) {
    return prediction(model, execution->op, execution, true);
}

double local_heap_mb_of(struct model *model, uint32_t op) {
    double budget = local_from_of(model, op);
    return budget > 0 && isfinite(budget) ? heap_mb_for(budget) : UNKNOWN;
}

static enum exec_type exec_with(const struct plan *plan, uint32_t index, double from,
                                double budget) {
    const struct operation *op = op_in(plan, index);
    if (from < 0)
        return EXEC_NONE;
    if (op_is_distributed(op))
        return budget >= from ? EXEC_CP : op->exec;
    return budget >= from ? op->exec : cluster_exec(plan);
}

enum exec_type exec_at(struct model *model, uint32_t op, double budget) {
    return exec_with(model->plan, op, local_from_of(model, op), budget);
}

enum exec_type compiled_exec_at(struct model *model, uint32_t op, double budget) {
    return exec_with(model->plan, op, prediction(model, op, NULL, !model->plan->is_hops), budget);
}

bool planned_on_spark(const struct plan *plan, uint32_t op) {
    return op_is_distributed(op_in(plan, op)) && is_work(plan, op);
}

/* As it is printed, or since recompilation may send it after its input. */
static bool may_be_on_spark(struct model *model, uint32_t op) {
    const struct execution *execution =
        plan_is_compiled(model->plan) ? largest_execution(model, op) : NULL;
    return op_is_distributed(op_in(model->plan, op)) || (execution && execution->follows_until);
}

bool expected_on_spark(struct model *model, uint32_t op) {
    const struct plan *plan = model->plan;
    return may_be_on_spark(model, op) && does_work(model, op) &&
           (plan_budget(plan) < 0 || local_from_of(model, op) > plan_budget(plan));
}

enum exec_type exec_of(struct model *model, uint32_t index) {
    const struct plan *plan = model->plan;
    const struct operation *op = op_in(plan, index);
    if (!plan_is_compiled(plan) || plan->is_hops || !may_be_on_spark(model, index))
        return op->exec;
    /* A reblock or a checkpoint of data that fits the driver stays there. */
    bool stays = op_has(op, OPCODE_MOVES_DATA) && !is_work(plan, index)
                     ? bytes_of(model, index) > plan_budget(plan) ||
                           inference_of(model)->ops[index].caches || is_forced_on_spark(model)
                     : expected_on_spark(model, index);
    return stays ? cluster_exec(plan) : EXEC_CP;
}

struct spark_cause cause_in(struct model *model, uint32_t op, const struct execution *execution) {
    const struct plan *plan = model->plan;
    static const struct verdict unexplained = {INFINITY, 0, NO_INDEX};
    const struct verdict *verdict = plan_budget(plan) < 0 || !is_in_block(plan, op)
                                        ? &unexplained
                                        : verdict_of(model, op, execution, true);
    struct need need = execution
                           ? need_in(plan, op, largest_in(model, op, execution->calling_context))
                           : need_of(model, op);
    return (struct spark_cause){op,
                                verdict->local_from,
                                verdict->own_from,
                                verdict->own_reason,
                                verdict->followed,
                                verdict->is_undecided,
                                .need = need};
}

struct spark_cause cause_of(struct model *model, uint32_t op) {
    return cause_in(model, op, NULL);
}

struct reason reason_at(const struct spark_cause *cause, double budget) {
    struct reason reason = {cause->local_from <= budget   ? REASON_NONE
                            : cause->own_from > budget    ? cause->own_reason
                            : cause->followed != NO_INDEX ? REASON_FOLLOWS_INPUT
                                                          : REASON_UNEXPLAINED,
                            cause->need, .input = cause->followed};
    if (reason.kind != REASON_OVER_BUDGET)
        return reason;
    /* SystemDS plans with the worst case. */
    if (reason.need.bytes <= budget && cause->own_from > reason.need.bytes + MEGABYTE)
        reason.need = (struct need){.bytes = cause->own_from, .certainty = CERTAINTY_WORST_CASE};
    reason.excess = fmax(0, reason.need.bytes - budget);
    return reason;
}

/* One that merely follows its input, or whose size is unknown, is no cause. */
static double weight_of(const struct spark_cause *cause, double budget) {
    enum reason_kind kind = reason_at(cause, budget).kind;
    return kind == REASON_OVER_BUDGET ? 2 + cause->own_from : kind != REASON_FOLLOWS_INPUT;
}

bool add_spark_use(struct spark_use *use, const struct spark_cause *cause, double budget) {
    use->undecided += cause->is_undecided;
    if (use->count++ && weight_of(cause, budget) <= weight_of(&use->cause, budget))
        return false;
    use->cause = *cause;
    return true;
}

struct reason planned_reason(struct model *model, uint32_t index) {
    const struct plan *plan = model->plan;
    const struct operation *op = op_in(plan, index);
    struct reason reason = {.need = need_of(model, index), .input = NO_INDEX};
    double budget = plan_budget(plan);
    if (!op_is_distributed(op))
        return reason;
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
    struct placement placement = location_alone(&alone);
    reason.kind = reason_with(&placement, budget < 0 ? DBL_MAX : budget);
    reason.excess = reason.kind == REASON_OVER_BUDGET ? fmax(0, reason.need.bytes - budget) : 0;
    if (reason.kind != REASON_NONE)
        return reason;
    struct spark_cause cause = cause_of(model, index);
    reason = reason_at(&cause, fmax(budget, 0));
    reason.becomes_local = reason.kind == REASON_NONE;
    reason.kind = reason.becomes_local ? REASON_UNKNOWN_SIZE : reason.kind;
    return reason;
}

struct reason reason_of(struct model *model, uint32_t op) {
    const struct plan *plan = model->plan;
    if (!plan_is_compiled(plan) || plan->is_hops || !may_be_on_spark(model, op) ||
        !does_work(model, op))
        return exec_of(model, op) == plan->ops.items[op].exec
                   ? planned_reason(model, op)
                   : (struct reason){.need = need_of(model, op), .input = NO_INDEX};
    struct spark_cause cause = cause_of(model, op);
    return reason_at(&cause, expected_on_spark(model, op) ? plan_budget(plan) : INFINITY);
}
