/* What each instruction does to the live values. */
#include "analysis/memory/memory_walk.h"

/* Only so many inputs are compared with each other to find one that is read twice. */
enum { MAX_COMPARED_INPUTS = 16 };

static bool is_data(const struct operand *operand, enum operand_role role) {
    return operand->role == role && operand->data_type != DATA_SCALAR;
}

static const struct operation *declaration_of(const struct memory_walk *walk, symbol name) {
    uint32_t op = walk->declaration[name];
    const struct function *function = &walk->plan->functions.items[walk->function];
    return op >= function->first_op && op < function->end_op ? &walk->plan->ops.items[op] : NULL;
}

static double declared_bytes(const struct plan *plan, const struct operation *declaration) {
    const struct shape *shape = op_shape(plan, declaration);
    return matrix_bytes(shape->rows, shape->cols, shape->nonzeros);
}

/* A variable without a value is a file, a scalar, a parameter or something the dump omits. */
static uint32_t introduce(struct memory_walk *walk, uint32_t op, const struct operand *input) {
    const struct operation *ops = walk->plan->ops.items;
    bool is_typed = input->data_type != DATA_UNTYPED;
    if (input->source != NO_INDEX && op_class_of(&ops[input->source]) == OP_DECLARE) {
        VEC_PUSH(walk->arena, walk->files, input->name);
        return make_value(walk, declared_bytes(walk->plan, &ops[input->source]), input->source,
                          PLACE_FILE);
    }
    if (input->source == NO_INDEX && walk->function != walk->plan->main)
        return make_parameter(walk, input->name, op, is_typed);
    return is_typed ? make_value(walk, UNKNOWN, op, PLACE_FILE) : NO_INDEX;
}

static uint32_t input_value(struct memory_walk *walk, uint32_t op, const struct operand *input) {
    if (input->data_type == DATA_SCALAR)
        return NO_INDEX;
    if (walk->live.value_of[input->name] == NO_INDEX)
        values_bind(&walk->live, input->name, introduce(walk, op, input));
    return walk->live.value_of[input->name];
}

/* cpvar, mvvar, and chkpoint, which only marks its input for caching. */
static void copy_variable(struct memory_walk *walk, uint32_t index, const struct operation *op) {
    const struct operand *input = NULL, *output = NULL;
    EACH_OPERAND (operand, walk->plan, op) {
        if (operand->role == ROLE_INPUT && !input)
            input = operand;
        else if (operand->role == ROLE_OUTPUT)
            output = operand;
    }
    if (!output)
        return;
    values_bind(&walk->live, output->name, input ? input_value(walk, index, input) : NO_INDEX);
    if (input && op_class_of(op) == OP_MOVE && input->name != output->name)
        values_bind(&walk->live, input->name, NO_INDEX);
}

static bool is_held(const struct memory_walk *walk, uint32_t value) {
    for (uint32_t i = 0; i < walk->held.count && i < MAX_COMPARED_INPUTS; i++)
        if (walk->held.items[i] == value)
            return true;
    return false;
}

static void hold(struct memory_walk *walk, uint32_t value) {
    values_hold(&walk->live, value);
    VEC_PUSH(walk->arena, walk->held, value);
}

/* The need of its held values. In a loop's second iteration they may have grown. */
static void record_need(struct memory_walk *walk, uint32_t op) {
    uint8_t *flags = &walk->records.flags[op];
    struct need need = {0};
    bool first_time = !(*flags & RECORD_SEEN);
    VEC_EACH (index, walk->held) {
        const struct value *value = walk_value(walk, *index);
        if (value->parameter == NO_INDEX) {
            need_add(&need, value->bytes);
            need.at_least |= value->understated;
        } else if (first_time) {
            *flags |= RECORD_HAS_PARAMETER;
            VEC_PUSH(walk->arena, walk->parameter_uses,
                     (struct parameter_use){op, value->parameter});
        }
    }
    if (first_time || (!(*flags & RECORD_HAS_PARAMETER) && need.bytes > walk->records.needs[op]))
        walk->records.needs[op] = need.bytes;
    *flags |= RECORD_SEEN | (need.at_least ? RECORD_AT_LEAST : 0);
}

static void write_output(struct memory_walk *walk, uint32_t index, const struct operand *output,
                         enum place place) {
    const struct operation *declaration = declaration_of(walk, output->name);
    if (declaration && declaration->block != walk->plan->ops.items[index].block)
        declaration = NULL;
    if (!declaration && output->data_type == DATA_UNTYPED)
        return;
    bool is_known = declaration && !result_must_be_sparse(walk->plan, &walk->plan->ops.items[index],
                                                          op_shape(walk->plan, declaration));
    double bytes = is_known ? declared_bytes(walk->plan, declaration) : UNKNOWN;
    uint32_t value = make_value(walk, bytes, index, place);
    hold(walk, value);
    values_bind(&walk->live, output->name, value);
}

static void compute(struct memory_walk *walk, uint32_t index, const struct operation *op) {
    enum place place = op_touches_data(op) ? place_of(op->exec) : PLACE_FILE;
    walk->held.count = 0;
    EACH_OPERAND (operand, walk->plan, op) {
        uint32_t value = operand->role == ROLE_INPUT ? input_value(walk, index, operand) : NO_INDEX;
        if (value == NO_INDEX || is_held(walk, value))
            continue;
        hold(walk, value);
        bring_value(walk, value, place, (struct reader){index, operand->name}, operand->name);
    }
    EACH_OPERAND (operand, walk->plan, op) {
        if (is_data(operand, ROLE_OUTPUT))
            write_output(walk, index, operand, place);
    }
    if (op_calls_indirectly(op))
        doubt_call(walk, index);
    if (!walk->held.count)
        return;
    if (!walk->revisiting)
        record_need(walk, index);
    sample_memory(walk, index, 0);
    VEC_EACH (value, walk->held) {
        values_release(&walk->live, *value);
    }
}

/* Calls. Their outputs are untyped, and a function does not print the names of its results. */

static bool is_scalar(struct memory_walk *walk, symbol name) {
    const struct plan *plan = walk->plan;
    if (walk->scalars_walk != walk->walks) {
        walk->scalars_walk = walk->walks;
        const struct function *function = &plan->functions.items[walk->function];
        for (uint32_t op = function->first_op; op < function->end_op; op++) {
            EACH_OPERAND (operand, plan, &plan->ops.items[op]) {
                if (operand->data_type == DATA_SCALAR && operand->role == ROLE_INPUT)
                    walk->scalar_in[operand->name] = walk->walks;
            }
        }
    }
    return walk->scalar_in[name] == walk->walks;
}

static symbol parameter_name(const struct operand *input) {
    return input->key ? input->key : input->name;
}

static uint32_t returned_argument(struct memory_walk *walk, const struct operation *call,
                                  uint32_t callee, uint32_t parameter) {
    uint32_t position = 0;
    EACH_OPERAND (operand, walk->plan, call) {
        if (!is_data(operand, ROLE_INPUT))
            continue;
        if (position == MAX_MATCHED_ARGUMENTS)
            break;
        if (map_get(&walk->parameter_index, map_pair(callee, parameter_name(operand))) == parameter)
            return walk->held.items[position];
        position++;
    }
    return NO_INDEX;
}

static void take_result(struct memory_walk *walk, const struct operation *call, uint32_t callee,
                        uint32_t index, symbol output) {
    struct result *result = &walk->results.items[index];
    struct result *shared = &walk->results.items[result->same_as];
    if (shared->copied != walk->calls_made) {
        const struct value *value = &result->value;
        shared->copied = walk->calls_made;
        shared->copy = value->parameter == NO_INDEX
                           ? values_add(&walk->live, value->bytes, value->origin, value->places)
                           : returned_argument(walk, call, callee, value->parameter);
    }
    result->taken = walk->calls_made;
    if (shared->copy != NO_INDEX)
        walk_value(walk, shared->copy)->understated |= result->value.understated;
    values_bind(&walk->live, output, shared->copy);
}

/* By name where the caller uses the callee's, and the rest in order. */
static void take_results(struct memory_walk *walk, const struct operation *call, uint32_t callee) {
    uint32_t unmatched = 0;
    EACH_OPERAND (operand, walk->plan, call) {
        if (operand->role != ROLE_OUTPUT)
            continue;
        uint32_t result = map_get(&walk->result_index, map_pair(callee, operand->name));
        if (result != NO_INDEX)
            take_result(walk, call, callee, result, operand->name);
        else
            unmatched++;
    }
    uint32_t next = walk->functions[callee].first_result, end = walk->functions[callee].end_result;
    EACH_OPERAND (operand, walk->plan, call) {
        while (next < end && walk->results.items[next].taken == walk->calls_made)
            next++;
        if (!unmatched || next == end)
            return;
        if (operand->role == ROLE_OUTPUT &&
            map_get(&walk->result_index, map_pair(callee, operand->name)) == NO_INDEX &&
            !is_scalar(walk, operand->name))
            take_result(walk, call, callee, next, operand->name);
    }
}

static void forget_outputs(struct memory_walk *walk, uint32_t index, const struct operation *call) {
    EACH_OPERAND (operand, walk->plan, call) {
        if (operand->role == ROLE_OUTPUT && !is_scalar(walk, operand->name))
            values_bind(&walk->live, operand->name,
                        values_add(&walk->live, UNKNOWN, index, PLACE_FILE));
    }
}

static void call_function(struct memory_walk *walk, uint32_t index, const struct operation *call) {
    uint32_t callee = enter_call(walk, index);
    walk->held.count = 0;
    EACH_OPERAND (operand, walk->plan, call) {
        if (!is_data(operand, ROLE_INPUT))
            continue;
        hold(walk, input_value(walk, index, operand));
        if (callee != NO_INDEX)
            pass_argument(walk, callee, parameter_name(operand), VEC_LAST(walk->held),
                          operand->name);
    }
    sample_memory(walk, index, 0);
    if (callee == NO_INDEX)
        forget_outputs(walk, index, call);
    else
        take_results(walk, call, callee);
    VEC_EACH (value, walk->held) {
        values_release(&walk->live, *value);
    }
}

static void walk_instruction(struct memory_walk *walk, uint32_t index) {
    const struct operation *op = &walk->plan->ops.items[index];
    switch (op_class_of(op)) {
    case OP_DECLARE: {
        const struct operand *variable = op_operand(walk->plan, op, ROLE_OUTPUT);
        if (variable)
            walk->declaration[variable->name] = index;
        break;
    }
    case OP_FREE:
        EACH_OPERAND (operand, walk->plan, op) {
            if (walk->live.value_of[operand->name] != NO_INDEX)
                values_bind(&walk->live, operand->name, NO_INDEX);
        }
        break;
    case OP_COPY:
    case OP_MOVE:
    case OP_CACHE:
        copy_variable(walk, index, op);
        break;
    case OP_METADATA:
        break;
    case OP_CALL:
        if (op_calls_indirectly(op))
            compute(walk, index, op);
        else
            call_function(walk, index, op);
        break;
    default:
        compute(walk, index, op);
    }
}

void walk_instructions(struct memory_walk *walk, uint32_t first, uint32_t end) {
    for (uint32_t index = first; index < end; index++)
        walk_instruction(walk, index);
    /* No rmvar frees the name of a file, but no later block uses it either. */
    VEC_EACH (name, walk->files) {
        values_bind(&walk->live, *name, NO_INDEX);
    }
    walk->files.count = 0;
}
