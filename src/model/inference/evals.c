/* eval() of a name that is known is a call. Only a script's signatures tell how its arguments and
 * results are bound, so in a dump it stays a call that is not followed. */
#include "base/hash.h"
#include "base/text.h"
#include "model/inference/simulation.h"

/* The function. */

static bool has_name(const struct plan *plan, const struct function *function, const char *name) {
    const char *key = plan_text(plan, function->key);
    if (key_is_plain(key) && !strstr(name, "::"))
        return text_equal(name_of_key(key), name);
    return text_equal(key, name) || (text_starts_with(key, "./") && text_equal(key + 2, name));
}

/* The script's own function comes before a built-in one, and m_f before s_f. */
static uint32_t function_named(const struct plan *plan, const char *name, bool takes_scalar) {
    uint32_t found = NO_INDEX;
    for (uint32_t at = 0; at < plan->functions.count; at++) {
        const struct function *function = &plan->functions.items[at];
        if (function->unoptimized || function->undefined || !has_name(plan, function, name))
            continue;
        if (!key_is_builtin(plan_text(plan, function->key)))
            return at;
        if (found == NO_INDEX ||
            text_starts_with(plan_text(plan, function->name), builtin_prefixes[takes_scalar]))
            found = at;
    }
    return found;
}

/* Of what the optimizer changes when it fits a function to the calls by name. */
static uint64_t outline_of(const struct plan *plan, const struct function *function) {
    uint64_t outline = HASH(function->end_block - function->first_block, function->recompile);
    VEC_RANGE (op, plan->ops, function->first_op, function->end_op) {
        if (op_class_of(op) == OP_FREE)
            continue;
        outline = HASH(outline, op->opcode, (uint64_t)op_shape(plan, op)->rows,
                       (uint64_t)op_shape(plan, op)->cols, (uint64_t)op_shape(plan, op)->nonzeros);
        EACH_OPERAND (operand, plan, op)
            if (operand->role == ROLE_LITERAL)
                outline = HASH(outline, operand->name);
    }
    return outline;
}

uint32_t copy_for_eval(struct inference *run, uint32_t index) {
    const struct plan *plan = run->plan;
    struct function_notes *notes = &run->functions[index];
    const struct function *function = &plan->functions.items[index];
    for (uint32_t at = 0; !notes->copy_for_eval && at < plan->functions.count; at++) {
        const struct function *copy = &plan->functions.items[at];
        if (copy->unoptimized && copy->key == function->key &&
            outline_of(plan, copy) != outline_of(plan, function))
            notes->copy_for_eval = at + 1;
    }
    notes->copy_for_eval = notes->copy_for_eval ? notes->copy_for_eval : index + 1;
    return notes->copy_for_eval - 1;
}

/* Its arguments. */

static uint32_t default_of(struct inference *run, const struct parameter *parameter) {
    const char *text = parameter->default_value;
    if (!*text || parameter->data_type != DATA_SCALAR)
        return NO_INDEX;
    bool is_string = *text == '"' || *text == '\'';
    if (is_string) {
        size_t length = strlen(text) - (text[1] ? 2 : 1);
        symbol known = symbols_find(&run->plan->symbols, text + 1, length);
        text = known ? plan_text(run->plan, known) : arena_copy(run->arena, text + 1, length);
    }
    struct value value = literal_value(text, is_string);
    return store_scalar(&run->store, is_string || is_exact(value.number) ? value : any_scalar);
}

/* Puts the parameters in place of the inputs in hand. A lone list is spread over them, unless the
 * function takes just a list. False if it is not known entry by entry, or a parameter is left out.
 */
static bool bind_arguments(struct inference *run, const parameter_vec *parameters) {
    uint32_t list = run->inputs.count == 2 ? run->inputs.items[1].object : NO_INDEX;
    bool spreads = list != NO_INDEX && value_at(&run->store, list)->kind == VALUE_LIST &&
                   !(parameters->count == 1 && parameters->items->data_type == DATA_LIST);
    if (spreads && !is_exact(value_at(&run->store, list)->rows))
        return false;
    named_object_vec bound = {0};
    VEC_EACH (parameter, *parameters) {
        uint32_t at = VEC_INDEX(*parameters, parameter);
        uint32_t object = spreads ? argument_in_list(run, list, at, parameter->name)
                          : at + 1 < run->inputs.count ? run->inputs.items[at + 1].object
                                                       : NO_INDEX;
        object = object == NO_INDEX ? default_of(run, parameter) : object;
        if (object == NO_INDEX)
            return false;
        symbol name = symbols_find(&run->plan->symbols, parameter->name, strlen(parameter->name));
        if (name)
            VEC_PUSH(run->arena, bound, (struct named_object){name, object});
    }
    begin_operands(run);
    run->inputs = bound;
    return true;
}

/* Its result. */

static uint32_t as_matrix(struct inference *run, uint32_t op, uint32_t object) {
    const struct value *value = value_at(&run->store, object);
    if (value->kind == VALUE_MATRIX)
        return object;
    struct value matrix = value->kind == VALUE_LIST ? any_matrix : matrix_from(value);
    value_finish(&matrix);
    return store_add(&run->store, &matrix, op, IN_ALL);
}

bool run_eval(struct inference *run, uint32_t op) {
    const struct operand *output = op_operand(run->plan, op_at(run, op), ROLE_OUTPUT);
    const char *name = run->inputs.count > 1 ? argument_at(run, 0)->text : NULL;
    if (!name || !output || !plan_is_compiled(run->plan))
        return false;
    uint32_t function =
        function_named(run->plan, name, run->arguments.items[1].value->kind == VALUE_SCALAR);
    const struct signature *signature =
        function == NO_INDEX ? NULL : script_signature(run->plan, function);
    if (!signature || !signature->results.count || !bind_arguments(run, &signature->parameters))
        return false;
    note_eval(run, (struct named_call){op, function});
    struct returned returned = run_call(run, op, function);
    bool wraps = output->data_type == DATA_LIST;
    uint32_t result = wraps ? empty_list(run, op) : NO_INDEX;
    for (uint32_t at = 0; at < (wraps ? signature->results.count : 1); at++) {
        const struct parameter *declared = &signature->results.items[at];
        uint32_t object = declared_result(run, op, &returned, declared);
        result =
            wraps ? with_entry(run, result, object, declared->name, 1) : as_matrix(run, op, object);
    }
    note_value(run, op, 0, result);
    store_bind(&run->store, output->name, result);
    release_all(run, &returned.results);
    return true;
}
