/* The instructions of a block: they name their variables, and say when each is freed. */
#include <strings.h>

#include "model/inference/simulation.h"

enum { MOST_RESULTS = 64 };

/* createvar name path temporary TYPE; releases before 2.0 print no type for a matrix. */
static enum data_type declared_type(const struct plan *plan, const struct operation *declaration) {
    EACH_OPERAND (operand, plan, declaration)
        if (operand->role == ROLE_OPTION &&
            text_equal(plan_text(plan, operand->name), data_type_name(DATA_FRAME)))
            return DATA_FRAME;
    return DATA_UNTYPED;
}

static struct value unknown_value(enum data_type type) {
    struct value value = type == DATA_SCALAR || type == DATA_UNTYPED ? any_scalar : any_matrix;
    if (type == DATA_FRAME || type == DATA_LIST)
        value.kind = type == DATA_FRAME ? VALUE_FRAME : VALUE_LIST;
    value.flags = type == DATA_FRAME ? VALUE_TEXT : 0;
    value_finish(&value);
    return value;
}

/* A variable without a value is a file, or something that the dump leaves out. */
static uint32_t read_variable(struct inference *run, const struct operand *input) {
    struct store *store = &run->store;
    uint32_t object = store_lookup(store, input->name);
    bool is_data = input->data_type > DATA_SCALAR && input->data_type != DATA_UNKNOWN;
    if (object != NO_INDEX && !(is_data && value_at(store, object)->kind == VALUE_SCALAR) &&
        !(input->data_type == DATA_SCALAR && value_at(store, object)->kind != VALUE_SCALAR))
        return object;
    const struct operation *source = input_producer(run->plan, input);
    if (source && op_class_of(source) == OP_DECLARE) {
        bool is_frame = declared_type(run->plan, source) == DATA_FRAME;
        struct value value = with_stated_shape(unknown_value(is_frame ? DATA_FRAME : DATA_MATRIX),
                                               op_shape(run->plan, source));
        uint32_t op = input->source;
        value.pattern = op + 1;
        describe_input(run, op, &value);
        object = store_add(store, &value, op, 0);
        store_bind(store, input->name, object);
        note_value(run, op, 0, object);
        return object;
    }
    struct value value = unknown_value(is_data ? input->data_type : DATA_SCALAR);
    object = store_add(store, &value, run->index, 0);
    if (value.kind != VALUE_SCALAR)
        store_discover(store, input->name, object);
    return object;
}

static void gather_operands(struct inference *run) {
    bool is_call = run->opcode->layout == LAYOUT_CALL;
    EACH_OPERAND (operand, run->plan, run->op) {
        symbol name = is_call && operand->key ? operand->key : operand->name;
        /* A named entry is printed alike for a variable and a string. SystemDS tries it as the
         * first. */
        bool is_entry = op_class_of(run->op) == OP_LIST && operand->key &&
                        store_lookup(&run->store, operand->name) != NO_INDEX;
        if (operand->role == ROLE_INPUT || is_entry)
            add_operand(run, operand, name, read_variable(run, operand));
        else if (operand->role == ROLE_LITERAL || (operand->role == ROLE_OPTION && !is_call))
            add_operand(run, operand, is_call ? name : 0, NO_INDEX);
    }
}

bool names_file(const struct plan *plan, symbol name) {
    return name >= plan->symbols.entries.count || variable_of_file(plan_text(plan, name));
}

void write_variable(struct inference *run, symbol name, uint32_t object) {
    if (text_equal(plan_text(run->plan, name), PREDICATE_VARIABLE))
        VEC_PUSH(run->arena, run->predicates, value_at(&run->store, object));
    else
        store_bind(&run->store, name, object);
}

/* Also a reblock or a checkpoint, which only say how the data is to be kept. */
static void copy_variable(struct inference *run) {
    const struct operand *output = op_operand(run->plan, run->op, ROLE_OUTPUT);
    gather_operands(run);
    if (!output || !run->inputs.count)
        return;
    struct named_object input = run->inputs.items[0];
    if (op_has(run->op, OPCODE_CHECKPOINTS))
        note_checkpoint(run, input.object);
    note_value(run, run->index, 0, input.object);
    note_branch_result(run, output->name, input.object);
    write_variable(run, output->name, input.object);
    if (op_class_of(run->op) == OP_MOVE && input.name && input.name != output->name)
        store_bind(&run->store, input.name, NO_INDEX);
}

static struct value infer_output(struct inference *run, uint32_t which,
                                 const struct operand *output) {
    enum op_class op_class = op_class_of(run->op);
    uint32_t declared = run->declarations[output->name] - 1;
    const struct operation *declaration =
        declared >= run->block->first && declared < run->block->end ? op_at(run, declared) : NULL;
    enum data_type type = output->data_type;
    if (type == DATA_UNTYPED || type == DATA_UNKNOWN)
        type = declaration           ? declared_type(run->plan, declaration)
               : op_class == OP_LIST ? DATA_LIST
                                     : DATA_UNTYPED;
    /* The compiler takes the rbind of a list's matrices for a list. */
    if (type == DATA_LIST && op_class == OP_APPEND && binds_matrices(run))
        type = DATA_MATRIX;
    const struct shape *stated = declaration ? op_shape(run->plan, declaration) : NULL;
    struct value result = with_known_cells(run, infer_result(run, which, stated, type));
    if (type == DATA_FRAME && output->value_type == FP64_VALUE_TYPE) {
        result.flags &= ~VALUE_TEXT;
        value_finish(&result);
    }
    return result;
}

static void compute(struct inference *run) {
    const struct operand *outputs[MOST_OUTPUTS];
    uint32_t objects[MOST_OUTPUTS], count = 0, factors[2];
    EACH_OPERAND (operand, run->plan, run->op)
        if (operand->role == ROLE_OUTPUT && count < MOST_OUTPUTS)
            outputs[count++] = operand;
    gather_operands(run);
    if (op_has(run->op, OPCODE_CALLS_BY_NAME) && run_eval(run))
        return;
    uint32_t deferred = count ? defer_product(run) : NO_INDEX;
    if (deferred != NO_INDEX) {
        write_variable(run, outputs[0]->name, deferred);
        return;
    }
    order_products(run, factors);
    if (run_list_operation(run, objects, count)) {
        count = smaller(count, 1 + (objects[1] != NO_INDEX));
    } else {
        struct value *results = run->results;
        for (uint32_t at = 0; at < count; at++)
            results[at] = infer_output(run, at, outputs[at]);
        if (count == 1 && (mask_product(run, results) || is_rewritten_away(run, results)))
            objects[0] = fuse(run, results);
        else
            execute(run, results, objects, count);
        for (uint32_t at = 0; at < count; at++)
            if (results[at].kind == VALUE_MATRIX)
                object_at(&run->store, objects[at])->is_branched = has_branched_input(run);
    }
    for (uint32_t at = 0; at < count; at++) {
        note_value(run, run->index, at, objects[at]);
        if (count > 1)
            object_at(&run->store, objects[at])->name = outputs[at]->name;
        write_variable(run, outputs[at]->name, objects[at]);
        store_release(&run->store, objects[at]);
    }
    store_release(&run->store, factors[0]);
    store_release(&run->store, factors[1]);
}

/* Calls. Their outputs are untyped, and a function does not print the names of its results. */

/* How the caller uses a variable: DATA_UNTYPED if it never says. */
static enum data_type type_in_use(struct inference *run, symbol name) {
    const struct plan *plan = run->plan;
    uint32_t index = current_context(run)->function;
    const struct function *function = &plan->functions.items[index];
    if (map_get(&run->types_in_use, map_pair(index, 0)) == NO_INDEX) {
        map_put(&run->types_in_use, map_pair(index, 0), 0);
        for (uint32_t op = function->first_op;
             op < function->end_op && op - function->first_op < MOST_STEPS; op++)
            EACH_OPERAND (operand, plan, op_at(run, op))
                if (operand->role == ROLE_INPUT && operand->data_type &&
                    (operand->source == NO_INDEX ||
                     op_class_of(op_at(run, operand->source)) == OP_CALL))
                    map_put(&run->types_in_use, map_pair(index, operand->name), operand->data_type);
    }
    uint32_t type = map_get(&run->types_in_use, map_pair(index, name));
    return type == NO_INDEX ? DATA_UNTYPED : type;
}

static bool fits_type(const struct value *value, enum data_type type) {
    static const enum data_type types[] = {[VALUE_SCALAR] = DATA_SCALAR,
                                           [VALUE_MATRIX] = DATA_MATRIX,
                                           [VALUE_FRAME] = DATA_FRAME,
                                           [VALUE_LIST] = DATA_LIST};
    return type == DATA_UNTYPED || type == DATA_UNKNOWN || types[value->kind] == type;
}

int name_likeness(const struct plan *plan, symbol a, symbol b) {
    const char *one = plan_text(plan, a), *other = plan_text(plan, b);
    size_t shorter = smaller(symbol_length(&plan->symbols, a), symbol_length(&plan->symbols, b));
    return !shorter ? 0 : a == b ? 2 : !strncasecmp(one, other, shorter);
}

static uint32_t unknown_result(struct inference *run, enum data_type type) {
    struct value unknown = unknown_value(type);
    return store_add(&run->store, &unknown, run->index, IN_HIGH);
}

enum taking { LEFT, TAKEN_IN_ORDER, TAKEN_BY_NAME };

/* The first result left that is as alike as asked. With no likeness it may be any of them. */
static uint32_t take_result(struct inference *run, const named_object_vec *results,
                            uint8_t *takings, symbol output, int likeness) {
    enum data_type type = type_in_use(run, output);
    uint32_t chosen = NO_INDEX, rivals = 0;
    struct value any = any_scalar;
    for (uint32_t at = 0; at < results->count && at < MOST_RESULTS; at++) {
        const struct value *value = value_at(&run->store, results->items[at].object);
        if (takings[at] == TAKEN_BY_NAME || !fits_type(value, type) ||
            name_likeness(run->plan, output, results->items[at].name) < likeness)
            continue;
        any = rivals++ ? value_either(&any, value) : *value;
        chosen = chosen == NO_INDEX && takings[at] == LEFT ? at : chosen;
    }
    if (chosen == NO_INDEX)
        return NO_INDEX;
    takings[chosen] = likeness ? TAKEN_BY_NAME : TAKEN_IN_ORDER;
    return blur_object(run, results->items[chosen].object, &any);
}

/* By name where the caller uses the callee's or one like it, and the rest in order. */
static void bind_by_likeness(struct inference *run, const named_object_vec *results) {
    uint8_t takings[MOST_RESULTS] = {LEFT};
    bool is_bound[MOST_RESULTS] = {0};
    for (int likeness = 2; likeness >= 0; likeness--) {
        uint32_t position = 0;
        EACH_OPERAND (operand, run->plan, run->op) {
            if (operand->role != ROLE_OUTPUT || position == MOST_RESULTS || is_bound[position++])
                continue;
            uint32_t object = take_result(run, results, takings, operand->name, likeness);
            if (object == NO_INDEX && likeness == 0)
                object = unknown_result(run, type_in_use(run, operand->name));
            is_bound[position - 1] = object != NO_INDEX;
            if (object != NO_INDEX)
                write_variable(run, operand->name, object);
        }
    }
}

uint32_t declared_result(struct inference *run, const struct returned *returned,
                         const struct parameter *declared) {
    VEC_EACH (result, returned->results)
        if (text_equal(plan_text(run->plan, result->name), declared->name))
            return result->object;
    return unknown_result(run, declared->data_type);
}

/* A script says what its functions return. */
static void bind_by_signature(struct inference *run, const struct returned *returned) {
    const parameter_vec *declared = &returned->signature->results;
    uint32_t position = 0;
    EACH_OPERAND (operand, run->plan, run->op) {
        if (operand->role != ROLE_OUTPUT || position == declared->count)
            continue;
        uint32_t object = declared_result(run, returned, &declared->items[position]);
        note_value(run, run->index, position++, object);
        write_variable(run, operand->name, object);
    }
}

static void call_function(struct inference *run) {
    gather_operands(run);
    struct returned returned = run_call(run, op_callee(run->plan, run->op));
    if (returned.signature)
        bind_by_signature(run, &returned);
    else
        bind_by_likeness(run, &returned.results);
    release_all(run, &returned.results);
}

static void run_instruction(struct inference *run) {
    enum op_class op_class = op_class_of(run->op);
    if (op_class == OP_DECLARE) {
        symbol name = run->plan->operands.items[run->op->first_operand].name;
        run->declarations[name] = run->index + 1;
        if (names_file(run->plan, name))
            store_bind(&run->store, name, NO_INDEX);
    } else if (op_class == OP_FREE) {
        EACH_OPERAND (operand, run->plan, run->op)
            store_bind(&run->store, operand->name, NO_INDEX);
    } else if (op_has(run->op, OPCODE_ASSIGNS) || op_class == OP_REBLOCK || op_class == OP_CACHE) {
        copy_variable(run);
    } else if (run->opcode->layout == LAYOUT_CALL) {
        call_function(run);
    } else {
        compute(run);
    }
}

void run_instructions(struct inference *run) {
    uint32_t first = run->block->first, end = smaller(run->block->end, first + MOST_STEPS);
    for (uint32_t at = first; at < end; at++) {
        take_operation(run, at);
        run_instruction(run);
    }
}
