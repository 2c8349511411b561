/* What each hop does to the live values. A block reads its variables at its start and writes them
 * at its end; in between, a result lives until its last reader has run. */
#include "analysis/memory/memory_walk.h"

#include "base/units.h"

static const struct hop_step *step_at(const struct memory_walk *walk, uint32_t step) {
    return &walk->steps.steps.items[step];
}

static void keep_result(struct memory_walk *walk, uint32_t step, uint32_t value) {
    walk->states.items[step].value = value;
    values_hold(&walk->live, value);
}

static bool has_other_dimensions(const struct plan *plan, uint32_t read, uint32_t origin) {
    const struct shape *now = op_shape(plan, &plan->ops.items[read]);
    const struct shape *then = op_shape(plan, &plan->ops.items[origin]);
    return now->rows >= 0 && now->cols >= 0 && (now->rows != then->rows || now->cols != then->cols);
}

static uint32_t read_variable(struct memory_walk *walk, const struct hop_step *step) {
    uint32_t value = walk->live.value_of[step->variable];
    if (value == NO_INDEX) {
        uint32_t argument = lifetimes_argument(walk->lifetimes, step->variable);
        value = argument == NO_INDEX ? make_value(walk, step->bytes, step->op, PLACE_FILE)
                                     : make_parameter(walk, argument, step->op, true);
    } else if (walk_value(walk, value)->bytes != step->bytes &&
               has_other_dimensions(walk->plan, step->op, walk_value(walk, value)->origin)) {
        /* A call has replaced it, which no hop shows. */
        value =
            make_value(walk, step->bytes, step->op, place_of(walk->plan->ops.items[step->op].exec));
    } else {
        return value;
    }
    values_bind(&walk->live, step->variable, value);
    return value;
}

/* Reads through fused hops. */
static void bring_inputs(struct memory_walk *walk, const struct hop_step *reader,
                         enum place place) {
    walk->stack.count = 0;
    for (const struct hop_step *step = reader;;
         step = step_at(walk, walk->stack.items[--walk->stack.count])) {
        for (uint32_t i = step->first_input; i < step->end_input; i++) {
            uint32_t input = walk->steps.inputs.items[i];
            struct step_state *state = &walk->states.items[input];
            symbol name = step_at(walk, input)->variable;
            if (!step_at(walk, input)->fused) {
                bring_value(walk, state->value, place, (struct reader){reader->op, name}, name);
            } else if ((state->read_in & place) != place) {
                state->read_in |= place;
                VEC_PUSH(walk->arena, walk->stack, input);
            }
        }
        if (!walk->stack.count)
            return;
    }
}

static void release_inputs(struct memory_walk *walk, const struct hop_step *reader) {
    walk->stack.count = 0;
    for (const struct hop_step *step = reader;;
         step = step_at(walk, walk->stack.items[--walk->stack.count])) {
        for (uint32_t i = step->first_input; i < step->end_input; i++) {
            uint32_t input = walk->steps.inputs.items[i];
            if (--walk->states.items[input].readers)
                continue;
            if (step_at(walk, input)->fused)
                VEC_PUSH(walk->arena, walk->stack, input);
            else
                values_release(&walk->live, walk->states.items[input].value);
        }
        if (!walk->stack.count)
            return;
    }
}

static void call_function(struct memory_walk *walk, const struct hop_step *step) {
    uint32_t callee = enter_call(walk, step->op);
    for (uint32_t i = step->first_input; i < step->end_input && callee != NO_INDEX; i++) {
        uint32_t input = walk->steps.inputs.items[i];
        pass_argument(walk, callee, i - step->first_input, walk->states.items[input].value,
                      step_at(walk, input)->variable);
    }
    sample_memory(walk, step->op, 0);
}

/* A hop that runs although it prints no execution type, such as a cast, is placed by its size. */
static enum place place_of_hop(const struct plan *plan, const struct hop_step *step) {
    const struct operation *op = &plan->ops.items[step->op];
    if (!op_touches_data(op))
        return PLACE_FILE;
    if (op->exec != EXEC_NONE || !step->has_result)
        return place_of(op->exec);
    double budget = plan_budget(plan);
    return budget >= 0 && (double)op_estimate(plan, op)->total * MEGABYTE >= budget ? PLACE_CLUSTER
                                                                                    : PLACE_DRIVER;
}

static double need_at_most(const struct memory_walk *walk, const struct hop_step *step,
                           int64_t total_mb) {
    double parts = step->bytes > 0 ? step->bytes : 0, total = (double)total_mb * MEGABYTE;
    for (uint32_t i = step->first_input; i < step->end_input; i++) {
        double bytes = step_at(walk, walk->steps.inputs.items[i])->bytes;
        parts += bytes > 0 ? bytes : 0;
    }
    return parts > total ? parts : total;
}

static void compute(struct memory_walk *walk, uint32_t index) {
    const struct hop_step *step = step_at(walk, index);
    const struct operation *op = &walk->plan->ops.items[step->op];
    enum place place = place_of_hop(walk->plan, step);
    bring_inputs(walk, step, place);
    if (step->has_result)
        keep_result(walk, index,
                    make_value(walk, step->bytes, step->op,
                               op->flags & OPERATION_LOUT ? PLACE_DRIVER : place));
    const struct estimate *estimate = op_estimate(walk->plan, op);
    consider_largest(walk, step->op, need_at_most(walk, step, estimate->total));
    int64_t scratch = estimate->intermediate;
    bool has_scratch = place == PLACE_DRIVER && scratch > 0 && scratch != ESTIMATE_MAX;
    sample_memory(walk, step->op, has_scratch ? (double)scratch * MEGABYTE : 0);
}

static void run_step(struct memory_walk *walk, uint32_t index) {
    const struct hop_step *step = step_at(walk, index);
    const struct operation *op = &walk->plan->ops.items[step->op];
    if (step->op_class == OP_CALL && op_calls_indirectly(op)) {
        doubt_call(walk, step->op);
        compute(walk, index);
    } else if (step->op_class == OP_CALL && !op_is_builtin_call(walk->plan, op)) {
        call_function(walk, step);
    } else if (!step->fused && (step->op_class != OP_METADATA || step->has_result)) {
        compute(walk, index);
    }
    release_inputs(walk, step);
    if (!step->readers)
        values_release(&walk->live, walk->states.items[index].value);
}

static void write_variable(struct memory_walk *walk, const struct hop_step *step) {
    values_bind(&walk->live, step->variable,
                walk->states.items[walk->steps.inputs.items[step->first_input]].value);
    release_inputs(walk, step);
}

void walk_hops(struct memory_walk *walk, uint32_t block) {
    struct step_range range = steps_of_block(&walk->steps, block);
    for (uint32_t index = range.first; index < range.end; index++) {
        const struct hop_step *step = step_at(walk, index);
        walk->states.items[index] =
            (struct step_state){.value = NO_INDEX, .readers = step->readers};
        if (step->op_class == OP_LOAD && step->readers)
            keep_result(walk, index, read_variable(walk, step));
    }
    for (uint32_t index = range.first; index < range.end; index++) {
        const struct hop_step *step = step_at(walk, index);
        if (step->op_class != OP_LOAD && step->op_class != OP_STORE &&
            !(step->fused && step->readers))
            run_step(walk, index);
    }
    for (uint32_t index = range.first; index < range.end; index++)
        if (step_at(walk, index)->op_class == OP_STORE)
            write_variable(walk, step_at(walk, index));
}

/* The callee's variable of that name, or else one of that size, tells where a result lies. */
static const struct value *find_result(const struct memory_walk *walk, uint32_t callee, symbol name,
                                       double bytes) {
    const struct value *found = NULL;
    uint32_t first = walk->functions[callee].first_result, end = walk->functions[callee].end_result;
    for (uint32_t i = first; i < end && i - first < MAX_MATCHED_ARGUMENTS; i++) {
        const struct result *result = &walk->results.items[i];
        if (result->value.bytes == bytes && (!found || result->name == name))
            found = &result->value;
    }
    return found;
}

static void receive_result(struct memory_walk *walk, const struct lifetime_event *event) {
    const struct hop_step *read = step_at(walk, event->read);
    double bytes = read->bytes;
    uint32_t callee = counted_callee(walk, event->call);
    const struct value *result =
        callee == NO_INDEX || bytes < 0 ? NULL : find_result(walk, callee, event->variable, bytes);
    enum place place =
        result ? (enum place)result->places : place_of(walk->plan->ops.items[read->op].exec);
    values_bind(&walk->live, event->variable, make_value(walk, bytes, read->op, place));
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
