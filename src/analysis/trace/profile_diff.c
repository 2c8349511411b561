#include "analysis/trace/trace_time.h"

/* Of the larger profile, and of the amount itself: two samplings never agree exactly. */
#define LEAST_SHARE 0.005
#define LEAST_RATIO 0.05

static uint32_t procedure_named(struct profile_diff *diff, const char *key,
                                struct compared_procedure procedure) {
    uint32_t index = symbols_add(&diff->keys, *key ? key : UNKNOWN_PROCEDURE) - 1;
    if (index == diff->procedures.count)
        VEC_PUSH(diff->arena, diff->procedures, procedure);
    return index;
}

static void add_call(struct profile_diff *diff, uint32_t caller, uint32_t callee, unsigned side,
                     double amount) {
    uint32_t index = map_number(&diff->call_of, map_pair(caller, callee));
    if (index == diff->calls.count)
        VEC_PUSH(diff->arena, diff->calls, (struct compared_call){caller, callee});
    diff->calls.items[index].amount[side] += amount;
}

bool is_change(const struct profile_diff *diff, const double amounts[SIDES]) {
    return fabs(change_of(amounts)) >
           fmax(diff->least, LEAST_RATIO * fmax(amounts[OLD_SIDE], amounts[NEW_SIDE]));
}

static int largest_first(const void *left, const void *right) {
    const struct compared_call *a = left, *b = right;
    return FIRST_ORDER(ORDER(fabs(change_of(b->amount)), fabs(change_of(a->amount))),
                       ORDER(a->caller, b->caller), ORDER(a->callee, b->callee));
}

static struct profile_diff *rank_changes(struct profile_diff *diff) {
    VEC_EACH (procedure, diff->procedures)
        if (is_change(diff, procedure->own))
            VEC_PUSH(diff->arena, diff->changed_procedures,
                     (struct compared_call){NO_INDEX,
                                            VEC_INDEX(diff->procedures, procedure),
                                            {procedure->own[OLD_SIDE], procedure->own[NEW_SIDE]}});
    VEC_EACH (call, diff->calls)
        if (is_change(diff, call->amount))
            VEC_PUSH(diff->arena, diff->changed_calls, *call);
    VEC_SORT(diff->changed_procedures, largest_first);
    VEC_SORT(diff->changed_calls, largest_first);
    return diff;
}

static void add_trace(struct profile_diff *diff, const struct trace_calls *calls, unsigned side) {
    uint32_t *index_of = arena_indices(diff->arena, calls->times->trace->procedures.count);
    diff->names[side] = calls->times->trace->name;
    diff->totals[side] = to_seconds(calls->total_ns);
    diff->least = fmax(diff->least, LEAST_SHARE * diff->totals[side]);
    VEC_EACH (cost, calls->procedures) {
        const char *name = cost->procedure->name;
        if (cost->inclusive.ns <= 0)
            continue;
        uint32_t index = procedure_named(
            diff, name, (struct compared_procedure){name, name, cost->procedure->is_placeholder});
        index_of[cost->index] = index;
        diff->procedures.items[index].own[side] += to_seconds(cost->self.ns);
        diff->procedures.items[index].inclusive[side] += to_seconds(cost->inclusive.ns);
    }
    VEC_EACH (call, calls->calls)
        if (call->inclusive.ns > 0)
            add_call(diff, index_of[call->caller], index_of[call->callee], side,
                     to_seconds(call->inclusive.ns));
}

struct profile_diff *diff_traces(struct arena *arena, const struct trace_calls *old,
                                 const struct trace_calls *new) {
    struct profile_diff *diff = NEW_WITH(arena, struct profile_diff, arena, .is_trace = true,
                                         .keys = symbols_create(arena), .call_of.arena = arena);
    add_trace(diff, old, OLD_SIDE);
    add_trace(diff, new, NEW_SIDE);
    return rank_changes(diff);
}

static void add_call_sites(struct profile_diff *diff, const struct call_sites *graph,
                           unsigned side) {
    uint32_t *index_of = arena_indices(diff->arena, graph->methods.count);
    diff->names[side] = graph->name;
    diff->totals[side] = graph->total_weight;
    for (uint32_t at = 0; at < graph->methods.count; at++) {
        const struct method *method = &graph->methods.items[at];
        index_of[at] = procedure_named(
            diff, method->signature, (struct compared_procedure){method->name, method->short_name});
    }
    VEC_EACH (edge, graph->edges) {
        double share = edge->weight > 0 ? edge->weight / graph->total_weight : 0;
        struct compared_procedure *callee = &diff->procedures.items[index_of[edge->callee]];
        callee->inclusive[side] = callee->own[side] += share;
        add_call(diff, index_of[edge->caller], index_of[edge->callee], side, share);
    }
}

struct profile_diff *diff_call_sites(struct arena *arena, const struct call_sites *old,
                                     const struct call_sites *new) {
    struct profile_diff *diff = NEW_WITH(arena, struct profile_diff, arena, .least = LEAST_SHARE,
                                         .keys = symbols_create(arena), .call_of.arena = arena);
    add_call_sites(diff, old, OLD_SIDE);
    add_call_sites(diff, new, NEW_SIDE);
    return rank_changes(diff);
}

bool profile_diff_is_same(const struct profile_diff *diff) {
    return !diff->changed_procedures.count && !diff->changed_calls.count &&
           !(diff->is_trace && is_change(diff, diff->totals));
}
