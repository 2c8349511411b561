/* What the inference keeps of a run, and the answers to its users. */
#include "base/hash.h"
#include "model/inference/simulation.h"

enum { PENDING_EXECUTION, PENDING_BLOCK, PENDING_TRIPS, NOTED_EVAL };

static void add_runs(struct inference *run, struct runs *sum, struct runs runs) {
    sum->count += runs.count;
    sum->in_sequence += runs.in_sequence;
    sum->most += runs.most;
    sum->guessed_loops =
        sum->guessed_loops > runs.guessed_loops ? sum->guessed_loops : runs.guessed_loops;
    sum->assumed |= runs.assumed;
    sum->basis = unite(run->bases, sum->basis, runs.basis);
}

struct runs runs_times(struct inference *run, struct runs a, struct runs b) {
    const double most = 1e100;
    return (struct runs){fmin(most, a.count * b.count), fmin(most, a.in_sequence * b.in_sequence),
                         fmin(most, a.most * b.most),   a.guessed_loops + b.guessed_loops,
                         a.assumed || b.assumed,        unite(run->bases, a.basis, b.basis)};
}

/* Adds the current runs to those with that key, if there are any. */
static bool count_again(struct inference *run, uint64_t key) {
    uint32_t index = map_get(&run->pending_index, key);
    if (index != NO_INDEX)
        add_runs(run, run->pending.items[index].runs, run->frame->runs);
    return index != NO_INDEX;
}

static void count_first(struct inference *run, uint64_t key, struct runs *runs, uint32_t block) {
    *runs = run->frame->runs;
    map_put(&run->pending_index, key, run->pending.count);
    VEC_PUSH(run->arena, run->pending, (struct pending_runs){runs, run->frame->context, block});
}

static void keep_larger(const struct value **known, const struct value *value) {
    if (!*known || is_larger_value(value, *known))
        *known = value;
}

/* What a function that nothing calls would do must not hide what the program does. */
static bool counts_for(struct inference *run, uint32_t op) {
    run->ops[op].is_in_main |= run->in_main;
    return run->in_main || !run->ops[op].is_in_main;
}

void note_value(struct inference *run, uint32_t op, uint32_t which, uint32_t object) {
    const struct value *value = object == NO_INDEX ? NULL : value_at(&run->store, object);
    if (!value || value->kind == VALUE_SCALAR || !counts_for(run, op))
        return;
    struct op_notes *notes = &run->ops[op];
    while (which && notes->results.count <= which)
        VEC_PUSH(run->arena, notes->results, NULL);
    keep_larger(which ? &notes->results.items[which] : &notes->value, value);
    keep_larger(&notes->any_result, value);
}

void note_block(struct inference *run, uint32_t block) {
    run->blocks[block].is_reached = true;
    uint64_t key = HASH(PENDING_BLOCK, block, run->frame->context);
    if (!count_again(run, key))
        count_first(run, key, NEW(run->arena, struct runs), block);
}

void note_trips(struct inference *run, struct loop_trips trips) {
    uint64_t key = HASH(PENDING_TRIPS, trips.block, run->frame->context,
                        (uint64_t)fmin(trips.trips, 1e18), trips.certainty);
    if (count_again(run, key))
        return;
    struct loop_trips *kept = arena_duplicate(run->arena, &trips, sizeof trips);
    kept->calling_context = run->frame->context;
    kept->next = run->blocks[trips.block].trips;
    run->blocks[trips.block].trips = kept;
    count_first(run, key, &kept->entries, NO_INDEX);
}

void note_execution(struct inference *run, struct execution execution) {
    uint64_t key =
        HASH(PENDING_EXECUTION, run->index, run->frame->context, execution.is_distributed,
             execution.result->kind == VALUE_SCALAR ? 0 : (uintptr_t)execution.result);
    VEC_EACH (argument, run->arguments)
        if (argument->value->kind != VALUE_SCALAR)
            key = HASH(key, (uintptr_t)argument->value);
    if (!counts_for(run, run->index) || count_again(run, key))
        return;
    struct op_notes *notes = &run->ops[run->index];
    struct execution *kept = arena_duplicate(run->arena, &execution, sizeof execution);
    kept->op = run->index;
    kept->runs_as = run->runs_as;
    kept->calling_context = run->frame->context;
    kept->index = run->executions++;
    if (kept->argument_count)
        kept->arguments = arena_duplicate(run->arena, kept->arguments,
                                          kept->argument_count * sizeof *kept->arguments);
    kept->next = notes->executions;
    if (!kept->next)
        VEC_PUSH(run->arena, run->executed, run->index);
    notes->executions = kept;
    if (!notes->largest || needs_more(kept, notes->largest))
        notes->largest = kept;
    count_first(run, key, &kept->runs, NO_INDEX);
}

void note_eval(struct inference *run, struct named_call call) {
    uint64_t key = HASH(NOTED_EVAL, call.op, call.callee);
    if (map_get(&run->pending_index, key) == NO_INDEX)
        VEC_PUSH(run->arena, run->evals, call);
    map_put(&run->pending_index, key, 0);
}

void note_unknown_size(struct inference *run, uint32_t op) {
    run->unknown_sizes += run->in_main && !run->ops[op].is_unknown;
    run->ops[op].is_unknown = true;
}

void note_unknown_call(struct inference *run) {
    run->unknown_calls += run->in_main && !run->ops[run->index].is_unknown;
    run->ops[run->index].is_unknown = true;
    run->ops[run->index].is_unfollowed |= run->in_main;
    current_context(run)->demand.live.high = current_context(run)->demand.pinned.high = INFINITY;
}

void note_transfer(struct inference *run, struct named_object input,
                   enum transfer_direction direction) {
    const struct object *object = object_at(&run->store, input.object);
    if (object->value->kind == VALUE_LIST || value_cells(object->value).high <= 1)
        return;
    struct transfer transfer = {object->value->bytes,
                                value_certainty(object->value),
                                run->index,
                                object->origin,
                                input.name,
                                (uint8_t)direction,
                                .repeats = input.object >= run->first_looped_object};
    uint64_t key = HASH(run->index, input.name ? input.name : ~object->origin, direction);
    uint32_t index = map_number(&run->transfer_index, key);
    if (index == run->transfers.count) {
        VEC_PUSH(run->arena, run->transfers, transfer);
        return;
    }
    struct transfer *earlier = &run->transfers.items[index];
    earlier->repeats |= transfer.repeats;
    earlier->origin =
        transfer.bytes.likely >= earlier->bytes.likely ? transfer.origin : earlier->origin;
    earlier->bytes = range_max(earlier->bytes, transfer.bytes);
    earlier->certainty = certainty_of(earlier->bytes, earlier->certainty == CERTAINTY_KNOWN &&
                                                          transfer.certainty == CERTAINTY_KNOWN);
}

static double beyond(double bytes, double base) {
    return isinf(bytes) ? bytes : fmax(0, bytes - base);
}

/* One worker alone may reach the least, and all at once the most. */
static void add_workers(struct inference *run, struct demand *demand) {
    for (struct workers *workers = run->workers; workers && workers->frame == run->frame;
         workers = workers->outer) {
        double own = beyond(demand->live.likely, workers->shared.likely),
               others = workers->count - 1;
        workers->per_worker =
            range_max(workers->per_worker,
                      (struct range){fmin(own, beyond(demand->live.low, workers->shared.low)), own,
                                     fmax(own, beyond(demand->live.high, workers->shared.high))});
        workers->largest_need = fmax(workers->largest_need, fmin(own, demand->pinned.likely));
        /* With room for less than half its workers, the optimizer sends the loop to the cluster. */
        run->parfor_need =
            fmax(run->parfor_need, ceil(workers->most / 2) * demand->pinned.likely /
                                       (workers == run->workers ? 1 : run->workers->count));
        if (others == 0)
            continue;
        demand->pinned.likely += others * fmin(own, demand->pinned.likely);
        demand->pinned.high *= workers->count;
        demand->live.likely += others * own;
        demand->live.high += others * beyond(demand->live.high, workers->shared.high);
        demand->buffered += others * beyond(demand->buffered, workers->shared_buffered);
    }
}

void note_demand(struct inference *run, uint32_t op, struct demand demand, uint32_t event,
                 uint32_t callee) {
    const struct demand *base = &run->frame->base;
    struct calling_context *context = current_context(run);
    double alone = demand.live.likely;
    add_workers(run, &demand);
    struct range live = {beyond(demand.live.low, base->live.low),
                         beyond(demand.live.likely, base->live.likely),
                         beyond(demand.live.high, base->live.high)};
    if (live.likely > context->demand.live.likely) {
        context->peak_op = op;
        context->peak_context = callee;
        context->peak_event = event;
        context->peak_workers = demand.live.likely - alone;
    }
    if (demand.pinned.likely > context->demand.pinned.likely) {
        context->demand.pinned_op = demand.pinned_op;
        context->demand.largest = demand.largest;
    }
    if (demand.surely_pinned > context->demand.surely_pinned) {
        context->demand.surely_pinned = demand.surely_pinned;
        context->demand.sure_op = demand.sure_op;
    }
    context->demand.live = range_max(context->demand.live, live);
    context->demand.pinned = range_max(context->demand.pinned, demand.pinned);
    context->demand.buffered = fmax(context->demand.buffered, demand.buffered - base->buffered);
    /* A call whose callee was followed just now has its operations in the plot already. */
    bool is_plotted = callee != NO_INDEX && run->contexts.items[callee]->first_event >= event &&
                      demand.live.likely == alone;
    if (!run->in_main || is_plotted)
        return;
    if (!run->ops[op].is_sampled)
        VEC_PUSH(run->arena, run->sampled, op);
    run->ops[op].is_sampled = true;
    run->ops[op].live = fmax(run->ops[op].live, demand.live.likely);
}

/* Runs flow from callers to callees. */
static void total_runs(struct inference *run) {
    run->contexts.items[0]->runs = (struct runs){.count = 1, .in_sequence = 1, .most = 1};
    for (uint32_t at = run->finished_contexts.count; at-- > 0;) {
        const struct calling_context *caller =
            run->contexts.items[run->finished_contexts.items[at]];
        VEC_EACH (call, caller->calls) {
            call->runs = runs_times(run, caller->runs, call->runs);
            add_runs(run, &run->contexts.items[call->callee]->runs, call->runs);
        }
    }
    VEC_EACH (pending, run->pending) {
        *pending->runs =
            runs_times(run, *pending->runs, run->contexts.items[pending->context]->runs);
        if (pending->block != NO_INDEX)
            add_runs(run, &run->blocks[pending->block].runs, *pending->runs);
    }
}

/* `manner` has the plan, the budget and the other settings. */
static struct inference *infer(struct arena *arena, const struct inference *manner) {
    struct inference *run = arena_duplicate(arena, manner, sizeof *manner);
    const struct plan *plan = run->plan;
    run->arena = run->context_index.arena = run->pending_index.arena = arena;
    run->transfer_index.arena = run->types_in_use.arena = run->branch_results.arena = arena;
    run->assumption_of_site.arena = run->assumption_of_key.arena = run->filters.arena = arena;
    store_init(&run->store, arena, plan);
    run->bases = &run->store.bases;
    run->first_looped_object = NO_INDEX;
    run->functions = NEW_ARRAY(arena, struct function_notes, plan->functions.count);
    run->blocks = NEW_ARRAY(arena, struct block_notes, plan->blocks.count);
    run->ops = NEW_ARRAY(arena, struct op_notes, plan->ops.count);
    run->literals = NEW_ARRAY(arena, uint32_t, 2 * (size_t)plan->symbols.entries.count);
    run->declarations = NEW_ARRAY(arena, uint32_t, plan->symbols.entries.count);
    run->cells = symbols_create(arena);
    run->reprinted = reprinted_shapes(arena, plan);
    /* A script's hops get their sizes from its instructions. */
    if (plan->is_hops && plan_is_compiled(plan))
        run->steps = MOST_STEPS + 1;
    run->in_main = true;
    run_root(run, plan->main);
    run->gave_up |= run->steps > MOST_STEPS;
    /* A fragment may be nothing but such functions. */
    run->in_main = plan->is_fragment || !plan->functions.items[plan->main].end_block;
    for (uint32_t at = 0; at < plan->functions.count && run->steps <= MOST_STEPS; at++)
        if (!run->functions[at].contexts && !plan->functions.items[at].unoptimized)
            run_root(run, at);
    total_runs(run);
    return run;
}

struct inference *infer_plan(struct arena *arena, const struct plan *plan,
                             const struct settlements *settled, bool all_local) {
    struct inference *manner = NEW_WITH(
        arena, struct inference, .plan = plan, .settled = settled,
        .budget = all_local ? INFINITY : plan_budget(plan),
        .is_forced = plan_is_compiled(plan) && text_equal(plan->script->machine.mode, "SPARK"));
    struct arena *first = arena_child(arena);
    struct inference *open = infer(first, manner);
    bool shows_mode = open->is_forced && !manner->is_forced;
    manner->is_forced = open->is_forced;
    /* What came before the sign of that mode was placed without it. */
    if (shows_mode && !open->gave_up)
        open = infer(first, manner);
    if (!open->has_open_sizes || !plan_is_compiled(plan))
        return open;
    manner->open = open;
    manner->assumes = true;
    struct inference *run = infer(arena, manner);
    run->open_peak = open->contexts.items[0]->demand.live;
    run->open_peak.high = open->gave_up ? INFINITY : run->open_peak.high;
    run->open = NULL;
    arena_destroy(first);
    return run;
}

struct inference *infer_cautiously(struct arena *arena, const struct plan *plan) {
    return infer(arena, &(struct inference){.plan = plan,
                                            .budget = INFINITY,
                                            .is_cautious = true,
                                            .settled = NEW(arena, struct settlements)});
}

bool inference_rules_out(const struct inference *inference, uint32_t block) {
    const struct block_notes *notes = &inference->blocks[block];
    if (inference->gave_up || inference->unknown_calls)
        return false;
    if (plan_is_compiled(inference->plan) && !inference->in_main)
        return notes->runs.most <= 0;
    return !notes->is_reached &&
           inference->functions[inference->plan->blocks.items[block].function].contexts;
}
