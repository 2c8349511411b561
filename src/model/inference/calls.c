/* Calls. A function is followed once for each set of argument sizes; a later call with the same
 * only repeats what that one did. */
#include "base/hash.h"
#include "model/inference/simulation.h"

enum {
    CONTEXTS_WITH_SCALARS = 48, /* beyond so many, a function's scalar arguments count as unknown */
    DEEPEST_RECURSION = 8,
};

static uint64_t key_of_call(struct inference *run, uint32_t function, bool is_evaluated) {
    uint64_t key =
        HASH(function, is_evaluated, run->workers != NULL, run->first_looped_object != NO_INDEX);
    VEC_EACH (input, run->inputs) {
        const struct object *object = object_at(&run->store, input->object);
        const struct object *held = object_behind(&run->store, input->object);
        key = HASH(key, run->plan->is_hops ? 0 : input->name, (uintptr_t)object->value,
                   object->form == FORM_LIST ? input->object : held->resident, held->on_cluster,
                   held->checkpoint);
    }
    return key;
}

/* SystemDS cuts off the fraction of a number that is passed as an Integer. */
static uint32_t as_declared(struct inference *run, uint32_t function, struct named_object input) {
    const struct signature *signature = script_signature(run->plan, function);
    const struct value *value = value_at(&run->store, input.object);
    if (!signature || !is_known_number(value) || value->number.low == trunc(value->number.low))
        return input.object;
    struct value whole = *value;
    VEC_EACH (parameter, signature->parameters)
        if (text_equal(parameter->name, plan_text(run->plan, input.name)) &&
            text_equal(parameter->value_type, "INT64"))
            whole.number = exactly(trunc(value->number.low));
    return store_scalar(&run->store, whole);
}

static void pass_arguments(struct inference *run, struct calling_context *context) {
    VEC_EACH (input, run->inputs) {
        VEC_PUSH(run->arena, context->arguments, (struct passed){input->name, input->object});
        if (!run->plan->is_hops)
            store_discover(&run->store, input->name, as_declared(run, context->function, *input));
        else if (value_at(&run->store, input->object)->kind != VALUE_SCALAR)
            VEC_PUSH(
                run->arena, run->frame->unclaimed,
                (struct unclaimed){input->name, store_hold(&run->store, input->object), NO_INDEX});
    }
}

/* What ran before the first sign of a resized argument had no sizes either. */
static void leave_on_spark(struct inference *run, const struct function *function) {
    for (uint32_t op = function->first_op; op < function->end_op; op++) {
        for (struct execution *each = run->ops[op].executions;
             each && each->calling_context == run->frame->context &&
             compiled_need(run->plan, op) < 0;
             each = each->next)
            each->is_never_sized = each->is_distributed = true;
    }
}

static void follow(struct inference *run, uint32_t index, bool is_evaluated) {
    const struct function *function = &run->plan->functions.items[index];
    struct store *store = &run->store;
    struct calling_context *context =
        NEW_WITH(run->arena, struct calling_context, .function = index,
                 .demand.pinned_op = NO_INDEX, .peak_op = NO_INDEX, .peak_context = NO_INDEX,
                 .first_event = store->events.count, .first_object = store->objects.count,
                 .is_running = true, .is_root = !run->frame && run->in_main);
    struct function_notes *notes = &run->functions[index];
    if (!notes->contexts++) {
        notes->first = context;
        notes->unread = run->plan->is_hops ? find_lifetimes(run, index) : 0;
    }
    struct frame *caller = run->frame;
    struct frame frame = {.context = run->contexts.count,
                          .base = demand_now(run),
                          .runs = {.count = 1, .in_sequence = 1, .most = 1},
                          .is_recompiled = function->recompile == STATED_TRUE,
                          .is_evaluated = is_evaluated,
                          .unread = notes->unread};
    VEC_PUSH(run->arena, run->contexts, context);
    notes->running++;
    run->frame = &frame;
    struct scope scope = store_open_scope(store);
    context->frame = store->frame;
    pass_arguments(run, context);
    run_blocks(run, function->first_block, function->end_block);
    if (frame.resizes_argument)
        leave_on_spark(run, function);
    VEC_RANGE (own, store->shadowed, scope.first_shadowed, store->shadowed.count) {
        struct named_object result = {own->variable, store_lookup(store, own->variable)};
        if (result.object != NO_INDEX && !names_file(run->plan, result.name) &&
            !name_is_generated(plan_text(run->plan, result.name)) &&
            !text_equal(plan_text(run->plan, result.name), PREDICATE_VARIABLE))
            VEC_PUSH(run->arena, context->results, result);
    }
    VEC_EACH (passed, context->arguments)
        passed->resident = object_behind(store, passed->object)->resident;
    VEC_EACH (unclaimed, frame.unclaimed)
        store_release(store, unclaimed->object);
    store_close_scope(store, scope);
    run->frame = caller;
    notes->running--;
    context->is_running = false;
    VEC_PUSH(run->arena, run->finished_contexts, frame.context);
}

bool resizes_argument(struct inference *run) {
    VEC_EACH (passed, current_context(run)->arguments) {
        uint32_t object = store_lookup(&run->store, passed->name);
        const struct value *old = value_at(&run->store, passed->object);
        const struct value *now = object == NO_INDEX ? old : value_at(&run->store, object);
        run->frame->resizes_argument |=
            old->kind == VALUE_MATRIX &&
            (now->rows.low != old->rows.low || now->rows.likely != old->rows.likely ||
             now->cols.low != old->cols.low || now->cols.likely != old->cols.likely);
    }
    return run->frame->resizes_argument;
}

void run_root(struct inference *run, uint32_t function) {
    run->inputs.count = 0;
    follow(run, function, false);
}

/* What an earlier call returned, for a call with these arguments. */
static uint32_t copy_result(struct inference *run, const struct calling_context *context,
                            const struct named_object *inputs, uint32_t object) {
    struct store *store = &run->store;
    const struct object original = *object_at(store, object);
    if (original.value->kind == VALUE_SCALAR)
        return object;
    for (uint32_t at = 0; at < context->arguments.count; at++)
        if (store_resolve(store, context->arguments.items[at].object) ==
            store_resolve(store, object))
            return inputs[at].object;
    if (object < context->first_object || original.form == FORM_LIST)
        return object;
    uint32_t copy = store_add_like(store, object, original.value);
    object_at(store, copy)->footprint = object_behind(store, object)->footprint;
    object_at(store, copy)->form = original.form == FORM_ENDED ? FORM_ENDED : FORM_PLAIN;
    return copy;
}

static bool returns_new_list(const struct inference *run, const struct calling_context *context) {
    VEC_EACH (result, context->results)
        if (object_at(&run->store, result->object)->form == FORM_LIST &&
            result->object >= context->first_object)
            return true;
    return false;
}

/* Those that are as in the first call stay, since they tend to be the flags that choose shapes. */
static void forget_scalars(struct inference *run, const struct function_notes *notes) {
    for (uint32_t at = 0; notes->first && at < run->inputs.count; at++) {
        const struct value *value = value_at(&run->store, run->inputs.items[at].object);
        if (value->kind == VALUE_SCALAR &&
            (at >= notes->first->arguments.count ||
             value != value_at(&run->store, notes->first->arguments.items[at].object)))
            run->inputs.items[at].object = store_scalar(&run->store, any_scalar);
    }
}

/* The calling context that stands for this call: an earlier one, or else the next. NO_INDEX if the
 * call cannot be followed. */
static uint32_t find_context(struct inference *run, uint32_t function, bool is_evaluated) {
    const struct function_notes *notes = &run->functions[function];
    bool has_many = notes->contexts > CONTEXTS_WITH_SCALARS;
    if (run->plan->functions.items[function].undefined ||
        run->plan->functions.items[function].external)
        return NO_INDEX;
    if (has_many || is_hurried(run))
        forget_scalars(run, notes);
    uint64_t key = key_of_call(run, function, is_evaluated);
    uint32_t index = map_get(&run->context_index, key);
    const struct calling_context *earlier = index == NO_INDEX ? NULL : run->contexts.items[index];
    if (earlier && (is_hurried(run) || !returns_new_list(run, earlier)))
        return earlier->is_running || earlier->arguments.count != run->inputs.count ? NO_INDEX
                                                                                    : index;
    if (run->depth > DEEPEST_CALL || notes->running >= DEEPEST_RECURSION ||
        (is_hurried(run) && has_many))
        return NO_INDEX;
    map_put(&run->context_index, key, run->contexts.count);
    return run->contexts.count;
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

/* What eval() runs of a function: its unoptimized copy, unless the two are alike. */
static uint32_t copy_for_eval(struct inference *run, uint32_t index) {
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

void release_all(struct inference *run, const named_object_vec *objects) {
    VEC_EACH (each, *objects)
        store_release(&run->store, each->object);
}

struct returned run_call(struct inference *run, uint32_t function) {
    uint32_t op = run->index;
    struct store *store = &run->store;
    bool is_evaluated = run->frame->is_evaluated || op_has(run->op, OPCODE_CALLS_INDIRECTLY);
    if (is_evaluated && function != NO_INDEX)
        function = copy_for_eval(run, function);
    uint32_t index = function == NO_INDEX ? NO_INDEX : find_context(run, function, is_evaluated);
    if (index == NO_INDEX) {
        note_unknown_call(run);
        return (struct returned){0};
    }
    struct demand before = demand_now(run);
    uint32_t event = store->events.count;
    named_object_vec inputs = {0};
    VEC_EACH (input, run->inputs)
        VEC_PUSH(run->arena, inputs, (struct named_object){0, store_hold(store, input->object)});
    bool is_new = index == run->contexts.count;
    if (is_new)
        follow(run, function, is_evaluated);
    take_operation(run, op);
    const struct calling_context *context = run->contexts.items[index];
    for (uint32_t at = 0; !is_new && at < inputs.count; at++)
        load_object(run, inputs.items[at].object, context->arguments.items[at].resident);
    struct demand total = context->demand;
    total.live = range_add(before.live, total.live);
    total.buffered += before.buffered;
    note_demand(run, op, total, event, index);
    note_misfit_in_call(run, op, index);
    VEC_PUSH(run->arena, current_context(run)->calls,
             (struct call_site){op, index, run->frame->runs});
    named_object_vec results = {0};
    VEC_EACH (result, context->results) {
        uint32_t twin = 0;
        while (context->results.items[twin].object != result->object)
            twin++;
        uint32_t object = is_new ? result->object
                          : twin < results.count
                              ? results.items[twin].object
                              : copy_result(run, context, inputs.items, result->object);
        VEC_PUSH(run->arena, results,
                 (struct named_object){result->name, store_hold(store, object)});
        run->steps += 1 + twin / 16;
    }
    release_all(run, &inputs);
    return (struct returned){script_signature(run->plan, function), results};
}

/* eval() of a name that is known is a call. Only a script's signatures tell how its arguments and
 * results are bound, so in a dump it stays a call that is not followed. */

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
    run->inputs = bound;
    return true;
}

/* Unless it gives a list, eval() converts its result. */
static uint32_t as_matrix(struct inference *run, uint32_t object) {
    const struct value *value = value_at(&run->store, object);
    if (value->kind == VALUE_MATRIX)
        return object;
    struct value matrix = value->kind == VALUE_LIST ? any_matrix : matrix_from(value);
    value_finish(&matrix);
    return store_add(&run->store, &matrix, run->index, IN_ALL);
}

bool run_eval(struct inference *run) {
    const struct operand *output = op_operand(run->plan, run->op, ROLE_OUTPUT);
    const char *name = run->inputs.count > 1 ? argument_at(run, 0)->text : NULL;
    if (!name || !output || !plan_is_compiled(run->plan))
        return false;
    uint32_t function =
        function_named(run->plan, name, run->arguments.items[1].value->kind == VALUE_SCALAR);
    const struct signature *signature =
        function == NO_INDEX ? NULL : script_signature(run->plan, function);
    if (!signature || !signature->results.count || !bind_arguments(run, &signature->parameters))
        return false;
    note_eval(run, (struct named_call){run->index, function});
    struct returned returned = run_call(run, function);
    bool wraps = output->data_type == DATA_LIST;
    uint32_t result = wraps ? empty_list(run) : NO_INDEX;
    for (uint32_t at = 0; at < (wraps ? signature->results.count : 1); at++) {
        const struct parameter *declared = &signature->results.items[at];
        uint32_t object = declared_result(run, &returned, declared);
        result =
            wraps ? with_entry(run, result, object, declared->name, 1) : as_matrix(run, object);
    }
    note_value(run, run->index, 0, result);
    store_bind(&run->store, output->name, result);
    release_all(run, &returned.results);
    return true;
}
