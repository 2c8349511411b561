#include "analysis/trace/profile_diff.h"

#include <math.h>

/* Of the larger profile, and of the amount itself: two samplings never agree exactly. */
#define LEAST_SHARE 0.005
#define LEAST_RATIO 0.05

struct matcher {
    struct profile_diff *diff;
    struct symbols names; /* a procedure's index is its symbol less 1 */
    struct map call_of;
};

static struct matcher matcher_create(struct arena *arena, struct profile_diff start) {
    struct matcher matcher = {NEW(arena, struct profile_diff), .call_of.arena = arena};
    *matcher.diff = start;
    matcher.names = symbols_create(arena);
    return matcher;
}

static uint32_t procedure_named(struct matcher *matcher, const char *key,
                                struct compared_procedure procedure) {
    uint32_t index = symbols_add(&matcher->names, *key ? key : UNKNOWN_PROCEDURE) - 1;
    if (index == matcher->diff->procedures.count)
        VEC_PUSH(matcher->diff->arena, matcher->diff->procedures, procedure);
    return index;
}

static void add_call(struct matcher *matcher, uint32_t caller, uint32_t callee, unsigned side,
                     double amount) {
    struct profile_diff *diff = matcher->diff;
    uint32_t index = map_get(&matcher->call_of, map_pair(caller, callee));
    if (index >= diff->calls.count) {
        index = diff->calls.count;
        map_put(&matcher->call_of, map_pair(caller, callee), index);
        VEC_PUSH(diff->arena, diff->calls, (struct compared_call){caller, callee});
    }
    diff->calls.items[index].amount[side] += amount;
}

bool is_change(const struct profile_diff *diff, const double amounts[SIDES]) {
    return fabs(change_of(amounts)) >
           fmax(diff->least, LEAST_RATIO * fmax(amounts[OLD_SIDE], amounts[NEW_SIDE]));
}

struct ranked {
    bool is_change;
    double size;
    uint32_t index;
};

static int largest_first(const void *left, const void *right) {
    const struct ranked *a = left, *b = right;
    if (a->is_change != b->is_change)
        return ORDER(b->is_change, a->is_change);
    return a->size != b->size ? ORDER(b->size, a->size) : ORDER(a->index, b->index);
}

static struct profile_diff *rank_changes(struct profile_diff *diff) {
    VEC(struct ranked) ranked = {0};
    VEC_EACH (procedure, diff->procedures)
        VEC_PUSH(diff->arena, ranked,
                 (struct ranked){is_change(diff, procedure->own), fabs(change_of(procedure->own)),
                                 ranked.count});
    VEC_SORT(ranked, largest_first);
    VEC_EACH (entry, ranked) {
        VEC_PUSH(diff->arena, diff->by_change, entry->index);
        diff->changed += entry->is_change;
    }
    return diff;
}

static void add_trace(struct matcher *matcher, const struct trace_calls *calls, unsigned side) {
    struct profile_diff *diff = matcher->diff;
    uint32_t *index_of = arena_indices(diff->arena, calls->times->trace->procedures.count);
    diff->names[side] = calls->times->trace->name;
    diff->totals[side] = to_seconds(calls->total_ns);
    diff->least = fmax(diff->least, LEAST_SHARE * diff->totals[side]);
    VEC_EACH (cost, calls->procedures) {
        const char *name = cost->procedure->name;
        if (cost->inclusive.ns <= 0)
            continue;
        uint32_t index = procedure_named(
            matcher, name,
            (struct compared_procedure){name, name, cost->procedure->is_placeholder});
        index_of[cost->index] = index;
        diff->procedures.items[index].own[side] += to_seconds(cost->self.ns);
        diff->procedures.items[index].inclusive[side] += to_seconds(cost->inclusive.ns);
    }
    VEC_EACH (call, calls->calls)
        if (call->inclusive.ns > 0)
            add_call(matcher, index_of[call->caller], index_of[call->callee], side,
                     to_seconds(call->inclusive.ns));
}

struct profile_diff *diff_traces(struct arena *arena, const struct trace_calls *old,
                                 const struct trace_calls *new) {
    struct matcher matcher = matcher_create(arena, (struct profile_diff){arena, .is_trace = true});
    add_trace(&matcher, old, OLD_SIDE);
    add_trace(&matcher, new, NEW_SIDE);
    return rank_changes(matcher.diff);
}

static void add_call_sites(struct matcher *matcher, const struct call_sites *graph, unsigned side) {
    struct profile_diff *diff = matcher->diff;
    uint32_t *index_of = arena_indices(diff->arena, graph->methods.count);
    diff->names[side] = graph->name;
    diff->totals[side] = graph->total_weight;
    for (uint32_t at = 0; at < graph->methods.count; at++) {
        const struct method *method = &graph->methods.items[at];
        index_of[at] =
            procedure_named(matcher, method->signature,
                            (struct compared_procedure){method->name, method->short_name});
    }
    VEC_EACH (edge, graph->edges) {
        double share = edge->weight > 0 ? edge->weight / graph->total_weight : 0;
        struct compared_procedure *callee = &diff->procedures.items[index_of[edge->callee]];
        callee->inclusive[side] = callee->own[side] += share;
        add_call(matcher, index_of[graph->sites.items[edge->site].caller], index_of[edge->callee],
                 side, share);
    }
}

struct profile_diff *diff_call_sites(struct arena *arena, const struct call_sites *old,
                                     const struct call_sites *new) {
    struct matcher matcher =
        matcher_create(arena, (struct profile_diff){arena, .least = LEAST_SHARE});
    add_call_sites(&matcher, old, OLD_SIDE);
    add_call_sites(&matcher, new, NEW_SIDE);
    return rank_changes(matcher.diff);
}

bool profile_diff_is_same(const struct profile_diff *diff) {
    VEC_EACH (call, diff->calls)
        if (is_change(diff, call->amount))
            return false;
    return !diff->changed && !(diff->is_trace && is_change(diff, diff->totals));
}
