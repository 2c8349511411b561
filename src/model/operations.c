#include "model/cache.h"

/* Loops further in are not multiplied, which keeps every figure finite. */
enum { MOST_GUESSED_LOOPS = 12 };

uint32_t callee_of(struct model *model, uint32_t op) {
    const struct operation *call = op_in(model->plan, op);
    if (op_has(call, OPCODE_CALLS_BY_NAME) && plan_is_compiled(model->plan))
        VEC_EACH (named, inference_of(model)->evals)
            if (named->op == op)
                return named->callee;
    return op_callee(model->plan, call);
}

bool is_unfollowed_call(struct model *model, uint32_t op) {
    if (!op_has(op_in(model->plan, op), OPCODE_CALLS_INDIRECTLY))
        return false;
    return plan_is_compiled(model->plan) && !is_too_large_to_follow(model)
               ? inference_of(model)->ops[op].is_unfollowed
               : plan_calls(model)->nodes[function_of_op(model->plan, op)].reachable;
}

bool is_idle_copy(struct model *model, uint32_t function) {
    return model->plan->functions.items[function].unoptimized &&
           !(plan_is_compiled(model->plan) && inference_of(model)->functions[function].contexts);
}

bool is_too_large_to_follow(struct model *model) {
    return inference_of(model)->gave_up;
}

const struct value *printed_value(struct model *model, enum data_type type, struct shape shape) {
    if ((type != DATA_MATRIX && type != DATA_FRAME) || shape.rows <= 0 || shape.cols <= 0)
        return NULL;
    struct value value = any_matrix;
    value.kind = type == DATA_FRAME ? VALUE_FRAME : VALUE_MATRIX;
    value = with_stated_shape(value, &shape);
    return arena_duplicate(cache_of(model)->arena, &value, sizeof value);
}

const struct value *value_of_hop(struct model *model, const struct script_hop *hop) {
    const struct op_notes *notes =
        hop->instruction == NO_INDEX ? NULL : &inference_of(model)->ops[hop->instruction];
    const struct value *value = !notes                          ? NULL
                                : hop->writes && notes->largest ? notes->largest->arguments->value
                                                                : notes->any_result;
    return value && value->kind != VALUE_SCALAR ? value
                                                : printed_value(model, hop->data_type, hop->shape);
}

const struct value *value_of(struct model *model, uint32_t op) {
    if (!is_script_of_hops(model->plan))
        return inference_of(model)->ops[op].value;
    const struct script_hop *hop = script_hop_of(model->plan, op);
    return hop && hop->instruction != NO_INDEX ? value_of_hop(model_as_compiled(model), hop) : NULL;
}

double bytes_of(struct model *model, uint32_t op) {
    const struct plan *plan = model->plan;
    const struct operation *operation = op_in(plan, op);
    const struct value *value = value_of(model, op);
    if (value && value->kind != VALUE_LIST)
        return bytes_shown(value);
    double bytes = op_output_bytes(plan, operation);
    /* SystemDS estimates 0 MB where it takes a value of unknown type for a scalar. */
    return bytes == 0 && op_result_bytes(plan, operation) < 0 ? UNKNOWN : bytes;
}

enum certainty certainty_of_size(struct model *model, uint32_t op) {
    const struct value *value = value_of(model, op);
    if (value && value->kind != VALUE_LIST)
        return value_certainty(value);
    return bytes_of(model, op) < 0                                    ? CERTAINTY_UNKNOWN
           : op_result_bytes(model->plan, op_in(model->plan, op)) < 0 ? CERTAINTY_WORST_CASE
                                                                      : CERTAINTY_KNOWN;
}

static struct need inferred_need(const struct execution *execution) {
    bool is_stated = true, is_assumed = false;
    for (uint32_t at = 0; at <= execution->argument_count; at++) {
        const struct value *value = value_in(execution, at);
        is_stated &= value->kind == VALUE_SCALAR || (value->flags & VALUE_STATED);
        is_assumed |= has_assumed_bytes(value);
    }
    struct need need = need_within(execution->need, is_stated);
    need.certainty = is_assumed && !need.at_least ? CERTAINTY_ASSUMED : need.certainty;
    return need;
}

struct need need_in(const struct plan *plan, uint32_t index, const struct execution *execution) {
    const struct operation *op = op_in(plan, index);
    struct need inferred = execution ? inferred_need(execution) : (struct need){0};
    if (execution && !op_hop(plan, op))
        return inferred;
    struct need printed = op_need(plan, op);
    bool is_stated = !printed.at_least && (!op_hop(plan, op) || hop_states_need(plan, op));
    if (execution && !is_stated &&
        (printed.at_least || (!inferred.at_least && inferred.bytes < printed.bytes)))
        return inferred;
    printed.certainty = printed.at_least ? CERTAINTY_UNKNOWN
                        : !is_stated || inferred.certainty == CERTAINTY_WORST_CASE
                            ? CERTAINTY_WORST_CASE
                            : CERTAINTY_KNOWN;
    return printed;
}

struct need need_of(struct model *model, uint32_t op) {
    return need_in(model->plan, op, largest_execution(model, op));
}

struct need held_at_once(struct model *model, uint32_t op) {
    const struct execution *execution = largest_execution(model, op);
    struct need need = need_of(model, op);
    if (!execution || need.at_least || execution->pinned <= need.bytes + MEGABYTE)
        return need;
    return (struct need){execution->pinned, false,
                         need.certainty == CERTAINTY_KNOWN ? CERTAINTY_INFERRED : need.certainty};
}

bool is_work(const struct plan *plan, uint32_t op) {
    return op_needs_memory(plan, op_in(plan, op)) && !is_in_unoptimized(plan, op);
}

bool does_work(struct model *model, uint32_t op) {
    return op_needs_memory(model->plan, op_in(model->plan, op)) &&
           !is_idle_copy(model, function_of_op(model->plan, op));
}

const struct execution *executions_of(struct model *model, uint32_t op) {
    return inference_of(model)->ops[op].executions;
}

const struct execution *largest_execution(struct model *model, uint32_t op) {
    return inference_of(model)->ops[op].largest;
}

const index_vec *executed_operations(struct model *model) {
    return &inference_of(model)->executed;
}

const struct loop_trips *trips_of(struct model *model, uint32_t block) {
    return inference_of(model)->blocks[block].trips;
}

struct runs block_runs(struct model *model, uint32_t block) {
    return inference_of(model)->blocks[block].runs;
}

struct runs runs_of(struct model *model, uint32_t op) {
    uint32_t block = model->plan->ops.items[op].block;
    if (block_runs(model, block).most > 0 || inference_rules_out(inference_of(model), block))
        return block_runs(model, block);
    uint32_t loops = smaller(loops_around(model, op), MOST_GUESSED_LOOPS);
    double count = pow(ASSUMED_TRIPS, loops);
    return (struct runs){count, count, count, loops, .assumed = true};
}

bool never_runs(struct model *model, uint32_t op) {
    return plan_is_compiled(model->plan) && !inference_of(model)->gave_up &&
           block_runs(model, model->plan->ops.items[op].block).most <= 0;
}

uint32_t loops_around(struct model *model, uint32_t op) {
    const struct block *block = op_block(model->plan, op_in(model->plan, op));
    return block->loop_depth + plan_calls(model)->nodes[block->function].loop_depth;
}
