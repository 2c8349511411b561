/* eval() of a name that is known is a call. Only a script's signatures tell how its arguments and
 * results are bound, so in a dump it stays a call that is not followed. */
#include "base/hash.h"
#include "base/text.h"
#include "model/inference/simulation.h"

/* The function. */

static bool has_name(const struct plan *plan, const struct function *function, const char *name) {
    const char *key = plan_text(plan, function->key);
    return key_is_plain(key) && !strstr(name, "::")
               ? text_equal(name_of_key(key), name)
               : text_equal(key +
                                (text_starts_with(key, "./") && !text_starts_with(name, "./")) * 2,
                            name);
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
    for (uint32_t at = function->first_op; at < function->end_op; at++) {
        const struct operation *op = &plan->ops.items[at];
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
    value = is_string || is_exact(value.number) ? value : unknown_scalar();
    return store_add(&run->store, &value, 0, 0);
}

/* A lone list is spread over the parameters, unless the function takes just a list. NULL if the
 * list is not known entry by entry. */
static uint32_t *bind_arguments(struct inference *run, const struct signature *signature) {
    const parameter_vec *parameters = &signature->parameters;
    uint32_t *objects = arena_indices(run->arena, parameters->count);
    uint32_t list = run->inputs.count == 2 ? run->inputs.items[1].object : NO_INDEX;
    bool spreads = list != NO_INDEX && value_at(&run->store, list)->kind == VALUE_LIST &&
                   !(parameters->count == 1 && parameters->items->data_type == DATA_LIST);
    if (spreads && !is_exact(value_at(&run->store, list)->rows))
        return NULL;
    for (uint32_t at = 0; at < parameters->count; at++) {
        objects[at] = spreads ? argument_in_list(run, list, at, parameters->items[at].name)
                      : at + 1 < run->inputs.count ? run->inputs.items[at + 1].object
                                                   : NO_INDEX;
        if (objects[at] == NO_INDEX)
            objects[at] = default_of(run, &parameters->items[at]);
        if (objects[at] == NO_INDEX)
            return NULL;
    }
    return objects;
}

static void pass_by_signature(struct inference *run, const struct signature *signature,
                              const uint32_t *objects) {
    begin_operands(run);
    for (uint32_t at = 0; at < signature->parameters.count; at++) {
        const char *name = signature->parameters.items[at].name;
        symbol variable = symbols_find(&run->plan->symbols, name, strlen(name));
        if (variable && objects[at] != NO_INDEX)
            VEC_PUSH(run->arena, run->inputs, (struct named_object){variable, objects[at]});
    }
}

/* Its result. */

static uint32_t as_matrix(struct inference *run, uint32_t op, uint32_t object) {
    const struct value *value = value_at(&run->store, object);
    if (value->kind == VALUE_MATRIX)
        return object;
    struct value matrix =
        value->kind == VALUE_SCALAR  ? matrix_value(exactly(1), exactly(1), ANY_DENSITY)
        : value->kind == VALUE_FRAME ? matrix_value(value->rows, value->cols, ANY_DENSITY)
                                     : unknown_matrix();
    value_finish(&matrix);
    return store_add(&run->store, &matrix, op, IN_ALL);
}

bool run_eval(struct inference *run, uint32_t op) {
    const struct operand *output = op_operand(run->plan, op_at(run, op), ROLE_OUTPUT);
    const char *name = run->inputs.count > 1 ? run->arguments.items->value->text : NULL;
    if (!name || !output || !plan_is_compiled(run->plan))
        return false;
    uint32_t function =
        function_named(run->plan, name, run->arguments.items[1].value->kind == VALUE_SCALAR);
    const struct signature *signature =
        function == NO_INDEX ? NULL : script_signature(run->plan, function);
    const uint32_t *arguments =
        signature && signature->results.count ? bind_arguments(run, signature) : NULL;
    if (!arguments)
        return false;
    note_eval(run, (struct named_call){op, function});
    pass_by_signature(run, signature, arguments);
    struct named_object *results = NULL;
    const struct calling_context *context = run_call(run, op, function, &results);
    bool wraps = output->data_type == DATA_LIST;
    uint32_t result = wraps ? empty_list(run, op) : NO_INDEX;
    for (uint32_t at = 0; at < (wraps ? signature->results.count : 1); at++) {
        const struct parameter *declared = &signature->results.items[at];
        uint32_t object = declared_result(run, op, context, results, declared);
        result =
            wraps ? with_entry(run, result, object, declared->name) : as_matrix(run, op, object);
    }
    note_value(run, op, 0, result);
    store_bind(&run->store, output->name, result);
    for (uint32_t at = 0; context && at < context->results.count; at++)
        store_release(&run->store, results[at].object);
    return true;
}
