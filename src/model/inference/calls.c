/* Calls. A function is followed once for each set of argument sizes; a later call with the same
 * only repeats what that one did. */
#include "base/hash.h"
#include "base/text.h"
#include "ir/script_info.h"
#include "model/inference/simulation.h"
#include "model/stated/need.h"

enum {
    CONTEXTS_WITH_SCALARS = 48, /* beyond so many, a function's scalar arguments count as unknown */
    DEEPEST_RECURSION = 8,
};

static uint64_t key_of_call(struct inference *run, uint32_t function, bool is_evaluated) {
    uint64_t key =
        HASH(function, is_evaluated, run->workers != NULL, run->first_looped_object != NO_INDEX);
    VEC_EACH (input, run->inputs) {
        const struct object *object = object_at(&run->store, input->object);
        const struct object *held =
            object_at(&run->store, store_resolve(&run->store, input->object));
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
    if (!signature || value->kind != VALUE_SCALAR || !is_exact(value->number) ||
        value->number.low == trunc(value->number.low))
        return input.object;
    struct value whole = *value;
    VEC_EACH (parameter, signature->parameters)
        if (text_equal(parameter->name, plan_text(run->plan, input.name)) &&
            text_equal(parameter->value_type, "INT64"))
            whole.number = exactly(trunc(value->number.low));
    return store_add(&run->store, &whole, 0, 0);
}

static void pass_arguments(struct inference *run, struct calling_context *context) {
    context->arguments = NEW_ARRAY(run->arena, struct passed, run->inputs.count);
    VEC_EACH (input, run->inputs) {
        context->arguments[context->argument_count++] = (struct passed){input->name, input->object};
        if (!run->plan->is_hops) {
            store_discover(&run->store, input->name, as_declared(run, context->function, *input));
        } else if (value_at(&run->store, input->object)->kind != VALUE_SCALAR) {
            store_hold(&run->store, input->object);
            VEC_PUSH(
                run->arena, run->frame->unclaimed,
                (struct unclaimed){.name = input->name, .object = input->object, .call = NO_INDEX});
        }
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

static uint32_t follow(struct inference *run, uint32_t index, uint64_t key, bool is_evaluated) {
    const struct function *function = &run->plan->functions.items[index];
    struct store *store = &run->store;
    struct calling_context *context =
        NEW_WITH(run->arena, struct calling_context, .function = index,
                 .demand.pinned_op = NO_INDEX, .peak_op = NO_INDEX, .peak_context = NO_INDEX,
                 .first_event = store->events.count, .first_object = store->objects.count,
                 .is_running = true, .is_root = !run->frame && run->in_main);
    struct frame *caller = run->frame;
    struct frame frame = {.context = run->contexts.count,
                          .base = store_live_bytes(store),
                          .base_buffered = store_buffered_bytes(store),
                          .runs = {.count = 1, .in_sequence = 1, .most = 1},
                          .is_recompiled = function->recompile == STATED_TRUE,
                          .is_evaluated = is_evaluated,
                          .unread = run->lifetimes ? lifetimes_analyse(run->lifetimes, index) : 0};
    map_put(&run->context_index, key, frame.context);
    VEC_PUSH(run->arena, run->contexts, context);
    if (!run->functions[index].contexts++)
        run->functions[index].first = context;
    run->functions[index].running++;
    run->frame = &frame;
    struct scope scope = store_open_scope(store);
    context->frame = store->frame;
    pass_arguments(run, context);
    run_blocks(run, function->first_block, function->end_block);
    if (frame.resizes_argument)
        leave_on_spark(run, function);
    for (uint32_t at = scope.first_shadowed; at < store->shadowed.count; at++) {
        symbol name = store->shadowed.items[at].variable;
        if (store_lookup(store, name) != NO_INDEX && !names_file(run->plan, name) &&
            !name_is_generated(plan_text(run->plan, name)) && !is_predicate(run->plan, name))
            VEC_PUSH(run->arena, context->results,
                     (struct named_object){name, store_lookup(store, name)});
    }
    for (struct passed *passed = context->arguments;
         passed < context->arguments + context->argument_count; passed++)
        passed->resident = object_at(store, store_resolve(store, passed->object))->resident;
    VEC_EACH (unclaimed, frame.unclaimed)
        store_release(store, unclaimed->object);
    store_close_scope(store, scope);
    run->frame = caller;
    run->functions[index].running--;
    context->is_running = false;
    VEC_PUSH(run->arena, run->finished_contexts, frame.context);
    return frame.context;
}

bool resizes_argument(struct inference *run) {
    const struct calling_context *context = current_context(run);
    for (const struct passed *passed = context->arguments;
         passed < context->arguments + context->argument_count; passed++) {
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
    begin_operands(run);
    follow(run, function, HASH(function), false);
}

/* What an earlier call returned, for a call with these arguments. */
static uint32_t copy_result(struct inference *run, const struct calling_context *context,
                            const struct named_object *inputs, uint32_t object) {
    struct store *store = &run->store;
    const struct object original = *object_at(store, object);
    if (original.value->kind == VALUE_SCALAR)
        return object;
    for (uint32_t at = 0; at < context->argument_count; at++)
        if (store_resolve(store, context->arguments[at].object) == store_resolve(store, object))
            return inputs[at].object;
    if (object < context->first_object || original.form == FORM_LIST)
        return object;
    uint32_t copy = store_add_like(store, object, original.value);
    object_at(store, copy)->footprint = object_at(store, store_resolve(store, object))->footprint;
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
    const struct value unknown = unknown_scalar();
    for (uint32_t at = 0; notes->first && at < run->inputs.count; at++) {
        const struct value *value = value_at(&run->store, run->inputs.items[at].object);
        if (value->kind == VALUE_SCALAR &&
            (at >= notes->first->argument_count ||
             value != value_at(&run->store, notes->first->arguments[at].object)))
            run->inputs.items[at].object = store_add(&run->store, &unknown, 0, 0);
    }
}

/* The calling context that stands for this call, if one has been followed; else NO_INDEX. */
static uint32_t find_context(struct inference *run, uint32_t function, bool is_evaluated,
                             uint64_t *key) {
    const struct function_notes *notes = &run->functions[function];
    if (notes->contexts > CONTEXTS_WITH_SCALARS || is_hurried(run))
        forget_scalars(run, notes);
    *key = key_of_call(run, function, is_evaluated);
    uint32_t context = map_get(&run->context_index, *key);
    return context != NO_INDEX && !is_hurried(run) &&
                   returns_new_list(run, run->contexts.items[context])
               ? NO_INDEX
               : context;
}

const struct calling_context *run_call(struct inference *run, uint32_t op, uint32_t function,
                                       struct named_object **results) {
    struct store *store = &run->store;
    bool is_evaluated = run->frame->is_evaluated || op_has(op_at(run, op), OPCODE_CALLS_INDIRECTLY);
    if (is_evaluated && function != NO_INDEX)
        function = copy_for_eval(run, function);
    struct demand demand = {.live = store_live_bytes(store),
                            .buffered = store_buffered_bytes(store)};
    uint32_t event = store->events.count, count = run->inputs.count;
    uint64_t key = 0;
    uint32_t index =
        function == NO_INDEX ? NO_INDEX : find_context(run, function, is_evaluated, &key);
    bool is_new = index == NO_INDEX;
    if (function == NO_INDEX || run->plan->functions.items[function].undefined ||
        run->plan->functions.items[function].external ||
        (is_new
             ? run->depth > DEEPEST_CALL || run->functions[function].running >= DEEPEST_RECURSION ||
                   (is_hurried(run) && run->functions[function].contexts > CONTEXTS_WITH_SCALARS)
             : run->contexts.items[index]->is_running ||
                   run->contexts.items[index]->argument_count != count)) {
        note_unknown_call(run, op);
        return NULL;
    }
    struct named_object *inputs = NEW_ARRAY(run->arena, struct named_object, count);
    for (uint32_t at = 0; at < count; at++) {
        inputs[at] = run->inputs.items[at];
        store_hold(store, inputs[at].object);
    }
    index = is_new ? follow(run, function, key, is_evaluated) : index;
    const struct calling_context *context = run->contexts.items[index];
    for (uint32_t at = 0; !is_new && at < count; at++)
        load_object(run, inputs[at].object, context->arguments[at].resident);
    struct demand total = context->demand;
    total.live = range_add(demand.live, total.live);
    total.buffered += demand.buffered;
    note_demand(run, op, total, event, index);
    note_call(run, op, index);
    *results = NEW_ARRAY(run->arena, struct named_object, context->results.count);
    for (uint32_t at = 0; at < context->results.count; at++) {
        struct named_object result = context->results.items[at];
        uint32_t twin = 0;
        while (context->results.items[twin].object != result.object)
            twin++;
        if (!is_new)
            result.object = twin < at ? (*results)[twin].object
                                      : copy_result(run, context, inputs, result.object);
        (*results)[at] = result;
        store_hold(store, result.object);
        run->steps += 1 + twin / 16;
    }
    for (uint32_t at = 0; at < count; at++)
        store_release(store, inputs[at].object);
    return context;
}
