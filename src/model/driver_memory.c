#include "model/cache.h"

/* The main program, unless the dump is a fragment in which a function holds more on its own. */
static const struct calling_context *find_root(const struct inference *run) {
    const struct calling_context *root = run->contexts.items[0];
    VEC_EACH (context, run->contexts)
        if ((*context)->is_root && (*context)->demand.live.likely > root->demand.live.likely)
            root = *context;
    return root;
}

static int larger_first(const void *left, const void *right) {
    const struct live_value *a = left, *b = right;
    return FIRST_ORDER(
        ORDER(b->bytes.likely, a->bytes.likely), ORDER(a->origin, b->origin),
        ORDER(a->holder, b->holder),
        ORDER(a->names.count ? a->names.items[0] : 0, b->names.count ? b->names.items[0] : 0));
}

struct replay {
    struct arena *arena;
    struct driver_memory *memory;
    const struct store *store;
    struct map arrivals; /* per object: 1 + how much more often it arrived than left, or 0 */
    struct map entry_of; /* per object: in memory->live */
    struct map named;    /* per variable: 1 + its object, or 0 */
};

/* Goes through what happened from a function's start to its peak, and lists what it brought. */
static void list_live_values(struct replay *replay, const struct calling_context *context) {
    struct driver_memory *memory = replay->memory;
    map_clear(&replay->arrivals);
    VEC_RANGE (event, replay->store->events, context->first_event, context->peak_event) {
        uint32_t balance = event->variable ? 0 : map_get(&replay->arrivals, event->object);
        if (!event->variable)
            map_put(&replay->arrivals, event->object,
                    (balance == NO_INDEX ? 1 : balance) + (event->arrives ? 1U : -1U));
    }
    VEC_RANGE (event, replay->store->events, context->first_event, context->peak_event) {
        if (event->variable || map_get(&replay->arrivals, event->object) != 2)
            continue;
        const struct object *object = object_at(replay->store, event->object);
        map_put(&replay->arrivals, event->object, 1);
        map_put(&replay->entry_of, event->object, memory->live.count);
        VEC_PUSH(replay->arena, memory->live,
                 (struct live_value){object->value, object->footprint, object->origin, NO_INDEX});
        if (object->name)
            VEC_PUSH(replay->arena, VEC_LAST(memory->live).names, object->name);
    }
}

/* A value goes by its names in the outermost function that has any for it. */
static void name_live_values(struct replay *replay, const struct calling_context *context) {
    struct driver_memory *memory = replay->memory;
    map_clear(&replay->named);
    VEC_RANGE (event, replay->store->events, context->first_event, context->peak_event)
        if (event->variable && event->variable < memory->plan->symbols.entries.count &&
            event->frame == context->frame)
            map_put(&replay->named, event->variable, event->object + 1);
    VEC_RANGE (event, replay->store->events, context->first_event, context->peak_event) {
        uint32_t object = event->variable ? map_get(&replay->named, event->variable) : 0;
        if (object == 0 || object == NO_INDEX)
            continue;
        map_put(&replay->named, event->variable, 0);
        uint32_t entry = map_get(&replay->entry_of, store_resolve(replay->store, object - 1));
        struct live_value *value = entry == NO_INDEX ? NULL : &memory->live.items[entry];
        if (!value || (value->holder != NO_INDEX && value->holder != context->function))
            continue;
        value->names.count = value->holder == NO_INDEX ? 0 : value->names.count;
        value->holder = context->function;
        VEC_PUSH(replay->arena, value->names, event->variable);
    }
}

static const struct calling_context *callee_at_peak(const struct inference *run,
                                                    const struct calling_context *caller) {
    return caller->peak_context == NO_INDEX ? NULL : run->contexts.items[caller->peak_context];
}

static void find_peak(struct arena *arena, struct driver_memory *memory,
                      const struct inference *run, const struct calling_context *root) {
    struct arena *scratch = arena_child(arena);
    struct replay replay = {arena, memory, &run->store, {scratch}, {scratch}, {scratch}};
    const struct calling_context *at;
    for (at = root; at && at->peak_op != NO_INDEX; at = callee_at_peak(run, at)) {
        if (memory->peak.op != NO_INDEX)
            VEC_PUSH(arena, memory->peak_calls, memory->peak.op);
        memory->peak.op = at->peak_op;
        memory->other_workers += at->peak_workers;
        list_live_values(&replay, at);
    }
    for (at = root; at && at->peak_op != NO_INDEX; at = callee_at_peak(run, at))
        name_live_values(&replay, at);
    VEC_EACH (value, memory->live)
        if (value->holder == NO_INDEX)
            value->holder = function_of_op(run->plan, value->origin);
    VEC_SORT(memory->live, larger_first);
    arena_destroy(scratch);
}

/* Its range holds whatever becomes of the assumptions. */
static void widen_peak(struct memory_peak *peak, struct range open, bool is_assumed) {
    if (is_assumed || open.high > 1.1 * peak->range.high)
        peak->certainty = CERTAINTY_ASSUMED;
    peak->range.low = fmin(peak->range.low, open.low);
    peak->range.high = fmax(peak->range.high, open.high);
}

static void judge_peak(struct driver_memory *memory, const struct inference *run,
                       struct range live) {
    const struct plan *plan = run->plan;
    struct memory_peak *peak = &memory->peak;
    peak->partial = plan->is_fragment || plan->is_truncated || plan->is_recompiled ||
                    plan->unread.count || !plan->functions.items[plan->main].end_block ||
                    run->gave_up;
    live.high = peak->partial ? INFINITY : fmax(live.high, live.likely);
    live.low = fmin(live.low, live.likely);
    bool stated = true, is_assumed = false;
    VEC_EACH (value, memory->live) {
        if (value->bytes.likely < live.likely / 100)
            continue;
        stated &= (value->value->flags & VALUE_STATED) != 0;
        is_assumed |= has_assumed_bytes(value->value);
    }
    peak->certainty = certainty_of(live, stated && !memory->other_workers);
    peak->at_least = !is_bounded(live) && live.likely <= 1.02 * live.low + UNSIZED_BYTES;
    peak->bytes = live.likely = peak->at_least ? live.low : live.likely;
    peak->range = live;
    if (run->assumes && is_bounded(live))
        widen_peak(peak, run->open_peak, is_assumed);
    peak->unknown_sizes = is_bounded(live) ? 0 : run->unknown_sizes;
    peak->unknown_calls = is_bounded(live) ? 0 : run->unknown_calls;
    if (!is_bounded(live) && peak->bytes < UNSIZED_BYTES) {
        peak->op = NO_INDEX;
        peak->bytes = peak->range.likely = peak->range.low = 0;
        memory->live.count = memory->peak_calls.count = 0;
    }
}

static void list_points(struct arena *arena, struct driver_memory *memory,
                        const struct inference *run) {
    uint64_t all = run->sampled.count, count = all < MAX_MEMORY_POINTS ? all : MAX_MEMORY_POINTS;
    for (uint64_t stretch = 0; stretch < count; stretch++) {
        struct memory_point highest = {.bytes = -1};
        for (uint64_t at = stretch * all / count; at < (stretch + 1) * all / count; at++) {
            uint32_t op = run->sampled.items[at];
            if (run->ops[op].live > highest.bytes)
                highest = (struct memory_point){run->ops[op].live, op};
        }
        VEC_PUSH(arena, memory->over_time, highest);
    }
}

/* Of equal ones, the first in the dump. */
static uint32_t find_largest(const struct inference *run) {
    uint32_t largest = NO_INDEX;
    double most = 0;
    VEC_EACH (op, run->executed) {
        if (!op_needs_memory(run->plan, op_in(run->plan, *op)) || run->ops[*op].largest->is_fused)
            continue;
        double bytes = need_in(run->plan, *op, run->ops[*op].largest).bytes;
        if (bytes > most || (bytes > 0 && bytes == most && *op < largest)) {
            most = bytes;
            largest = *op;
        }
    }
    return largest;
}

static int by_block(const void *a, const void *b) {
    return ORDER(((const struct parfor_memory *)a)->block,
                 ((const struct parfor_memory *)b)->block);
}

static int by_reader(const void *left, const void *right) {
    const struct transfer *a = left, *b = right;
    return FIRST_ORDER(ORDER(a->op, b->op), ORDER(a->origin, b->origin), ORDER(a->name, b->name),
                       ORDER(a->direction, b->direction));
}

struct driver_memory *driver_memory_of(struct arena *arena, const struct inference *run) {
    const struct calling_context *root = find_root(run);
    struct driver_memory *memory = NEW_WITH(
        arena, struct driver_memory, .plan = run->plan, .peak.op = NO_INDEX,
        .largest = find_largest(run), .demand = &root->demand, .sure_op = root->demand.sure_op);
    find_peak(arena, memory, run, root);
    judge_peak(memory, run, root->demand.live);
    list_points(arena, memory, run);
    VEC_EACH (transfer, run->transfers)
        VEC_PUSH(arena, memory->transfers, *transfer);
    VEC_EACH (parfor, run->parfors)
        VEC_PUSH(arena, memory->parfors, *parfor);
    VEC_SORT(memory->transfers, by_reader);
    VEC_SORT(memory->parfors, by_block);
    return memory;
}

const struct driver_memory *plan_memory(struct model *model) {
    struct cache *cache = cache_of(model);
    if (!cache->memory)
        cache->memory = driver_memory_of(cache->arena, inference_of(model));
    return cache->memory;
}
