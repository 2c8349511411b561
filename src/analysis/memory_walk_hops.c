/* What each hop does to the live values. A block reads its variables at its start and writes them
 * at its end; in between, a result lives until its last reader has run. */
#include "analysis/memory_walk.h"

#include "analysis/transposes.h"
#include "base/units.h"

struct hop_block {
    struct memory_walk *walk;
    const struct plan *plan;
    uint32_t first;
};

static struct hop_state *state_of(const struct hop_block *block, uint32_t op) {
    return &block->walk->hops.items[op - block->first];
}

static bool is_earlier_hop(const struct hop_block *block, const struct operand *operand,
                           uint32_t op) {
    return operand_is_hop(operand) && operand->source >= block->first && operand->source < op;
}

/* `operand` is each input that is an earlier hop of the block. */
#define EACH_INPUT(block, op)                                                                      \
    EACH_OPERAND (operand, (block)->plan, &(block)->plan->ops.items[op])                           \
        if (is_earlier_hop(block, operand, op))

static void keep_result(const struct hop_block *block, uint32_t op, uint32_t value) {
    state_of(block, op)->value = value;
    values_hold(&block->walk->live, value);
}

static bool has_other_dimensions(const struct plan *plan, const struct operation *read,
                                 const struct value *value) {
    const struct shape *now = op_shape(plan, read);
    const struct shape *then = op_shape(plan, &plan->ops.items[value->origin]);
    return now->rows >= 0 && now->cols >= 0 && (now->rows != then->rows || now->cols != then->cols);
}

static uint32_t read_variable(struct memory_walk *walk, uint32_t index) {
    const struct plan *plan = walk->plan;
    const struct operation *op = &plan->ops.items[index];
    symbol name = hop_variable(plan, op);
    uint32_t value = walk->live.value_of[name];
    if (value == NO_INDEX) {
        uint32_t argument = lifetimes_argument(walk->lifetimes, name);
        value = argument == NO_INDEX
                    ? make_value(walk, op_output_bytes(plan, op), index, PLACE_FILE)
                    : make_parameter(walk, argument, index, true);
    } else if (has_other_dimensions(plan, op, walk_value(walk, value))) {
        /* A call has replaced it, which no hop shows. */
        value = make_value(walk, op_output_bytes(plan, op), index, place_of(op->exec));
    }
    values_bind(&walk->live, name, value);
    return value;
}

static bool is_fused(const struct plan *plan, const struct operation *op) {
    enum op_class op_class = op_class_of(op);
    if (op->exec != EXEC_NONE)
        return op_class == OP_REORGANIZE && hop_is_absorbed(plan, op);
    return !op_is_bookkeeping(op) && op_class != OP_CAST && op_class != OP_READ &&
           op_class != OP_CALL;
}

static void prepare(const struct hop_block *block, uint32_t end) {
    struct memory_walk *walk = block->walk;
    VEC_RESERVE(walk->arena, walk->hops, end - block->first);
    for (uint32_t index = block->first; index < end; index++) {
        const struct operation *op = &block->plan->ops.items[index];
        enum op_class op_class = op_class_of(op);
        struct hop_state *state = state_of(block, index);
        *state =
            (struct hop_state){.value = NO_INDEX, .is_scalar = op_yields_scalar(block->plan, op)};
        state->fused = !state->is_scalar && is_fused(block->plan, op);
        if (op_class == OP_LOAD && !state->is_scalar)
            keep_result(block, index, read_variable(walk, index));
        EACH_INPUT(block, index) {
            struct hop_state *source = state_of(block, operand->source);
            source->readers++;
            /* What a variable, a file or a callee gets has to exist. */
            if (op_class == OP_STORE || op_class == OP_WRITE || op_class == OP_CALL)
                source->fused = false;
        }
    }
}

static symbol variable_read_by(const struct plan *plan, uint32_t op) {
    return op_class_of(&plan->ops.items[op]) == OP_LOAD ? hop_variable(plan, &plan->ops.items[op])
                                                        : 0;
}

/* Reads through fused hops. Returns whether any input is a matrix. */
static bool bring_inputs(const struct hop_block *block, uint32_t reader, enum place place) {
    struct memory_walk *walk = block->walk;
    bool any = false;
    walk->stack.count = 0;
    for (uint32_t op = reader;; op = walk->stack.items[--walk->stack.count]) {
        EACH_INPUT(block, op) {
            struct hop_state *source = state_of(block, operand->source);
            any |= !source->is_scalar;
            if (source->fused && (source->read_in & place) != place) {
                source->read_in |= place;
                VEC_PUSH(walk->arena, walk->stack, operand->source);
            } else if (source->value != NO_INDEX &&
                       !(walk_value(walk, source->value)->places & place)) {
                symbol name = variable_read_by(block->plan, operand->source);
                bring_value(walk, source->value, place, (struct reader){reader, name}, name);
            }
        }
        if (!walk->stack.count)
            return any;
    }
}

static void release_inputs(const struct hop_block *block, uint32_t reader) {
    struct memory_walk *walk = block->walk;
    walk->stack.count = 0;
    for (uint32_t op = reader;; op = walk->stack.items[--walk->stack.count]) {
        EACH_INPUT(block, op) {
            struct hop_state *source = state_of(block, operand->source);
            if (--source->readers)
                continue;
            if (source->fused)
                VEC_PUSH(walk->arena, walk->stack, operand->source);
            values_release(&walk->live, source->value);
        }
        if (!walk->stack.count)
            return;
    }
}

static void call_function(const struct hop_block *block, uint32_t index) {
    struct memory_walk *walk = block->walk;
    uint32_t callee = enter_call(walk, index), position = 0;
    EACH_INPUT(block, index) {
        const struct hop_state *source = state_of(block, operand->source);
        if (callee != NO_INDEX && !source->is_scalar)
            pass_argument(walk, callee, position++, source->value,
                          variable_read_by(block->plan, operand->source));
    }
    sample_memory(walk, index, 0);
}

/* A hop that runs although it prints no execution type, such as a cast, is placed by its size. */
static enum place place_of_hop(const struct hop_block *block, uint32_t index) {
    const struct operation *op = &block->plan->ops.items[index];
    if (op->exec != EXEC_NONE || state_of(block, index)->is_scalar)
        return place_of(op->exec);
    double budget = plan_budget(block->plan);
    return budget >= 0 && (double)op_estimate(block->plan, op)->total * MEGABYTE >= budget
               ? PLACE_CLUSTER
               : PLACE_DRIVER;
}

static void compute(const struct hop_block *block, uint32_t index) {
    struct memory_walk *walk = block->walk;
    const struct operation *op = &block->plan->ops.items[index];
    enum op_class op_class = op_class_of(op);
    enum place place = op_touches_data(op) ? place_of_hop(block, index) : PLACE_FILE;
    bool has_result = !state_of(block, index)->is_scalar && op_class != OP_WRITE &&
                      op_class != OP_CALL && op_class != OP_PRINT;
    bool has_input = bring_inputs(block, index, place);
    if (has_result)
        keep_result(block, index,
                    make_value(walk,
                               op_class == OP_LIST ? UNKNOWN : op_output_bytes(block->plan, op),
                               index, op->flags & OPERATION_LOUT ? PLACE_DRIVER : place));
    if (op_calls_indirectly(op))
        doubt_call(walk, index);
    if (!has_input && !has_result)
        return;
    int64_t scratch = op_estimate(block->plan, op)->intermediate;
    bool has_scratch = place == PLACE_DRIVER && scratch > 0 && scratch != ESTIMATE_MAX;
    sample_memory(walk, index, has_scratch ? (double)scratch * MEGABYTE : 0);
}

static void write_variables(const struct hop_block *block, uint32_t end) {
    for (uint32_t index = block->first; index < end; index++) {
        const struct operation *op = &block->plan->ops.items[index];
        if (op_class_of(op) != OP_STORE)
            continue;
        uint32_t value = NO_INDEX;
        EACH_INPUT(block, index) {
            value = state_of(block, operand->source)->value;
        }
        values_bind(&block->walk->live, hop_variable(block->plan, op), value);
        release_inputs(block, index);
    }
}

void walk_hops(struct memory_walk *walk, uint32_t first, uint32_t end) {
    const struct hop_block block = {walk, walk->plan, first};
    prepare(&block, end);
    for (uint32_t index = first; index < end; index++) {
        const struct operation *op = &walk->plan->ops.items[index];
        const struct hop_state *state = state_of(&block, index);
        enum op_class op_class = op_class_of(op);
        if (op_class == OP_STORE || (state->fused && state->readers))
            continue;
        if (op_class == OP_CALL && !op_is_builtin_call(walk->plan, op) && !op_calls_indirectly(op))
            call_function(&block, index);
        else if (op_class != OP_LOAD && op_class != OP_METADATA && !state->fused)
            compute(&block, index);
        release_inputs(&block, index);
        if (!state->readers)
            values_release(&walk->live, state->value);
    }
    write_variables(&block, end);
}

/* The callee's variable of that name, or else one of that size, tells where a result lies. */
static const struct value *find_result(const struct memory_walk *walk, uint32_t callee, symbol name,
                                       double bytes) {
    uint32_t named = map_get(&walk->result_index, map_pair(callee, name));
    if (named != NO_INDEX && walk->results.items[named].value.bytes == bytes)
        return &walk->results.items[named].value;
    uint32_t first = walk->functions[callee].first_result, end = walk->functions[callee].end_result;
    for (uint32_t i = first; i < end && i - first < MAX_MATCHED_ARGUMENTS; i++)
        if (walk->results.items[i].value.bytes == bytes)
            return &walk->results.items[i].value;
    return NULL;
}

static void receive_result(struct memory_walk *walk, const struct lifetime_event *event) {
    const struct operation *read = &walk->plan->ops.items[event->read];
    double bytes = op_output_bytes(walk->plan, read);
    uint32_t callee = counted_callee(walk, event->call);
    const struct value *result =
        callee == NO_INDEX || bytes < 0 ? NULL : find_result(walk, callee, event->variable, bytes);
    enum place place = result ? (enum place)result->places : place_of(read->exec);
    values_bind(&walk->live, event->variable, make_value(walk, bytes, event->read, place));
}

void apply_lifetimes(struct memory_walk *walk, uint32_t block) {
    for (const struct lifetime_event *event = lifetimes_next(walk->lifetimes, block, NULL); event;
         event = lifetimes_next(walk->lifetimes, block, event)) {
        if (event->kind == LIFETIME_ENDS)
            values_bind(&walk->live, event->variable, NO_INDEX);
        else
            receive_result(walk, event);
    }
}
