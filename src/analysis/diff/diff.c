/* Pairs the functions of two plans, then judges and ranks the changes in them. */
#include "analysis/diff/diff.h"

#include <math.h>

#include "analysis/diff/function_changes.h"
#include "analysis/diff/hash.h"
#include "analysis/diff/noise.h"
#include "analysis/facts.h"
#include "base/map.h"
#include "ir/counts.h"

/* A smaller change of the peak would not show in its rounded figures. */
#define VISIBLE_GROWTH 0.01

struct comparison {
    struct arena *arena, *scratch;
    struct plan_diff *diff;
    struct canonical_plan *old, *new;
};

/* Spreads from each function with distributed work to its callers. */
static bool *find_reaching(struct arena *arena, const struct plan *plan,
                           const struct call_graph *calls) {
    bool *reaches = NEW_ARRAY(arena, bool, plan->functions.count);
    uint32_t *first_in = arena_indices(arena, plan->functions.count);
    uint32_t *next_in = arena_indices(arena, calls->edges.count);
    index_vec pending = {0};
    for (uint32_t at = 0; at < calls->edges.count; at++) {
        next_in[at] = first_in[calls->edges.items[at].callee];
        first_in[calls->edges.items[at].callee] = at;
    }
    for (uint32_t at = 0; at < plan->functions.count; at++) {
        const struct function *function = &plan->functions.items[at];
        for (uint32_t op = function->first_op; op < function->end_op && !reaches[at]; op++)
            reaches[at] = op_is_distributed(&plan->ops.items[op]) &&
                          op_is_distributed_compute(&plan->ops.items[op]);
        if (reaches[at])
            VEC_PUSH(arena, pending, at);
    }
    while (pending.count) {
        uint32_t callee = pending.items[--pending.count];
        for (uint32_t edge = first_in[callee]; edge != NO_INDEX; edge = next_in[edge]) {
            uint32_t caller = calls->edges.items[edge].caller;
            if (!reaches[caller])
                VEC_PUSH(arena, pending, caller);
            reaches[caller] = true;
        }
    }
    return reaches;
}

static void prepare_side(struct arena *arena, struct compared_plan *side) {
    const struct plan *plan = side->plan;
    side->calls = plan_calls(plan);
    side->function_partners = arena_indices(arena, plan->functions.count);
    side->block_partners = arena_indices(arena, plan->blocks.count);
    side->op_partners = arena_indices(arena, plan->ops.count);
    side->function_changed = NEW_ARRAY(arena, bool, plan->functions.count);
    side->reaches_distributed = find_reaching(arena, plan, side->calls);
}

static uint64_t by_key(const struct canonical_plan *canonical, uint32_t function) {
    return function_key_hash(canonical->keys[function]);
}

static uint64_t by_body(const struct canonical_plan *canonical, uint32_t function) {
    return canonical->function_hashes[function];
}

static uint64_t by_name(const struct canonical_plan *canonical, uint32_t function) {
    return hash_text(plan_text(canonical->plan, canonical->plan->functions.items[function].name));
}

static bool is_single(const struct compared_plan *side, uint32_t function) {
    return function_is_compared(&side->plan->functions.items[function]) &&
           side->function_partners[function] == NO_INDEX;
}

static void pair_functions(const struct comparison *comparison,
                           uint64_t (*key_of)(const struct canonical_plan *, uint32_t)) {
    struct compared_plan *old = &comparison->diff->old, *new = &comparison->diff->new;
    struct map singles = {.arena = comparison->scratch};
    for (uint32_t at = old->plan->functions.count; at-- > 0;)
        if (is_single(old, at))
            map_put(&singles, key_of(comparison->old, at), at);
    for (uint32_t at = 0; at < new->plan->functions.count; at++) {
        uint32_t partner = map_get(&singles, key_of(comparison->new, at));
        if (is_single(new, at) && partner != NO_INDEX && is_single(old, partner)) {
            old->function_partners[partner] = at;
            new->function_partners[at] = partner;
        }
    }
}

static void compare_function(const struct comparison *comparison, uint32_t old, uint32_t new) {
    struct plan_diff *diff = comparison->diff;
    if (by_key(comparison->old, old) != by_key(comparison->new, new))
        VEC_PUSH(comparison->arena, diff->changes,
                 (struct change){.kind = CHANGE_CHANGED,
                                 .subject = SUBJECT_FUNCTION,
                                 .old = old,
                                 .new = new,
                                 .aspects = ASPECT_BIT(ASPECT_NAME)});
    if (comparison->old->function_hashes[old] == comparison->new->function_hashes[new])
        return;
    struct arena *scratch = arena_child(comparison->scratch);
    struct matching matching = {
        {.graph = value_graph_of(comparison->old, old), .block_partners = diff->old.block_partners},
        {.graph = value_graph_of(comparison->new, new),
         .block_partners = diff->new.block_partners}};
    diff->old.function_changed[old] = diff->new.function_changed[new] = true;
    match_blocks(scratch, &matching);
    match_nodes(scratch, &matching);
    list_function_changes(comparison->arena, diff, &matching);
    arena_destroy(scratch);
}

static void compare_functions(const struct comparison *comparison) {
    struct plan_diff *diff = comparison->diff;
    pair_functions(comparison, by_key);
    pair_functions(comparison, by_body);
    pair_functions(comparison, by_name);
    for (uint32_t at = 0; at < diff->new.plan->functions.count; at++) {
        if (is_single(&diff->new, at))
            list_whole_function(comparison->arena, diff, &diff->new, at);
        else if (diff->new.function_partners[at] != NO_INDEX)
            compare_function(comparison, diff->new.function_partners[at], at);
    }
    for (uint32_t at = 0; at < diff->old.plan->functions.count; at++)
        if (is_single(&diff->old, at))
            list_whole_function(comparison->arena, diff, &diff->old, at);
}

static uint64_t edge_key(const struct canonical_plan *canonical, const struct call_edge *edge) {
    return HASH(by_key(canonical, edge->caller), by_key(canonical, edge->callee));
}

static void list_single_edges(const struct comparison *comparison, bool added) {
    struct plan_diff *diff = comparison->diff;
    const struct compared_plan *side = added ? &diff->new : &diff->old;
    const struct compared_plan *other = added ? &diff->old : &diff->new;
    struct map known = {.arena = comparison->scratch};
    VEC_EACH (edge, other->calls->edges)
        map_put(&known, edge_key(added ? comparison->old : comparison->new, edge), 0);
    for (uint32_t at = 0; at < side->calls->edges.count; at++) {
        const struct call_edge *edge = &side->calls->edges.items[at];
        if (map_get(&known, edge_key(added ? comparison->new : comparison->old, edge)) == NO_INDEX)
            VEC_PUSH(comparison->arena, diff->changes,
                     (struct change){.kind = added ? CHANGE_ADDED : CHANGE_REMOVED,
                                     .subject = SUBJECT_CALL,
                                     .old = added ? NO_INDEX : at,
                                     .new = added ? at : NO_INDEX});
    }
}

static void worsen(struct change *change, enum regression regression) {
    change->verdict = VERDICT_WORSE;
    change->regression = regression;
}

static uint32_t own_loop_depth(const struct plan *plan, const struct operation *op) {
    return plan->blocks.items[op->block].loop_depth;
}

static void judge_pair(const struct plan_diff *diff, struct change *change) {
    const struct operation *before = &diff->old.plan->ops.items[change->old];
    const struct operation *after = &diff->new.plan->ops.items[change->new];
    bool was_work = op_is_distributed_work(&diff->old, before);
    bool is_work = op_is_distributed_work(&diff->new, after);
    int deeper =
        ORDER(own_loop_depth(diff->new.plan, after), own_loop_depth(diff->old.plan, before));
    change->distributed |= op_is_distributed(before) || was_work;
    /* Where the callee itself changed, its operations say so. */
    uint32_t callee = op_callee(diff->new.plan, after);
    bool same_callee = callee != NO_INDEX &&
                       diff->new.function_partners[callee] == op_callee(diff->old.plan, before);
    change->work = same_callee ? 0 : is_work - was_work;
    if (op_is_distributed(after) && !op_is_distributed(before))
        worsen(change, REGRESSION_MOVED);
    else if (is_work && (deeper > 0 || (change->work > 0 && change->loop_depth)))
        worsen(change, REGRESSION_IN_LOOP);
    else if ((op_is_distributed(before) && !op_is_distributed(after)) || (was_work && deeper < 0))
        change->verdict = VERDICT_BETTER;
}

static void judge_operation(const struct plan_diff *diff, struct change *change) {
    const struct compared_plan *side = side_of(diff, change);
    const struct operation *op = &side->plan->ops.items[index_of(change)];
    change->loop_depth = op_loop_depth(side->plan, side->calls, op);
    change->bytes = bytes_of(side->plan, index_of(change));
    if (op_is_bookkeeping(op))
        return;
    bool is_work = op_is_distributed_work(side, op);
    change->distributed = op_is_distributed(op) || is_work;
    if (change->kind == CHANGE_CHANGED) {
        judge_pair(diff, change);
        return;
    }
    change->work = change->kind == CHANGE_ADDED ? is_work : -is_work;
    /* A checkpoint is there to save work; reading or writing in every iteration is work. */
    if (change->kind == CHANGE_ADDED && change->loop_depth && change->distributed &&
        op_class_of(op) != OP_CACHE)
        worsen(change, REGRESSION_IN_LOOP);
}

static void judge_call(const struct plan_diff *diff, struct change *change) {
    const struct compared_plan *side = side_of(diff, change);
    uint32_t callee = side->calls->edges.items[index_of(change)].callee;
    change->distributed =
        side->function_partners[callee] != NO_INDEX && side->reaches_distributed[callee];
    change->work = change->kind == CHANGE_ADDED ? change->distributed : -change->distributed;
}

/* Distributed work that only takes the place of other such work is no worse, outside loops. */
static void judge_changes(struct plan_diff *diff) {
    int64_t balance = 0;
    VEC_EACH (change, diff->changes) {
        change->verdict = VERDICT_NEUTRAL;
        change->bytes = UNKNOWN;
        if (change->subject == SUBJECT_OPERATION)
            judge_operation(diff, change);
        else if (change->subject == SUBJECT_CALL)
            judge_call(diff, change);
        balance += change->work;
    }
    VEC_EACH (change, diff->changes) {
        if (change->verdict == VERDICT_NEUTRAL && change->work > 0 && balance > 0)
            worsen(change, REGRESSION_MORE);
        else if (change->verdict == VERDICT_NEUTRAL && change->work < 0 && balance < 0)
            change->verdict = VERDICT_BETTER;
    }
}

static bool became_local(const struct plan_diff *diff, const struct change *change) {
    return change->subject == SUBJECT_OPERATION && change->verdict == VERDICT_BETTER &&
           change_has(change, ASPECT_EXEC) &&
           !op_is_distributed(&diff->new.plan->ops.items[change->new]);
}

/* Work that leaves the cluster needs the driver's memory, and that is the improvement. It accounts
 * for the peak if the peak is at such work, or if nothing else was added or grew. */
static bool local_work_explains_peak(const struct plan_diff *diff) {
    bool any = false, other_growth = false;
    VEC_EACH (change, diff->changes) {
        if (became_local(diff, change) && change->new == diff->new.memory->peak.op)
            return true;
        any |= became_local(diff, change);
        other_growth |= change->subject == SUBJECT_OPERATION &&
                        (change->kind == CHANGE_ADDED || change_has(change, ASPECT_SIZE)) &&
                        change->bytes > diff->new.memory->peak.bytes *VISIBLE_GROWTH;
    }
    return any && !other_growth;
}

/* A size or a callee that became known raises the figure, but perhaps not the memory. */
static bool knows_more(const struct memory_peak *peak, const struct memory_peak *other) {
    return peak->unknown_sizes < other->unknown_sizes || peak->unknown_calls < other->unknown_calls;
}

static void compare_memory(struct arena *arena, struct plan_diff *diff, double tolerance) {
    diff->old.memory = plan_memory(diff->old.plan);
    diff->new.memory = plan_memory(diff->new.plan);
    const struct memory_peak *old = &diff->old.memory->peak, *new = &diff->new.memory->peak;
    if (fabs(new->bytes - old->bytes) <= old->bytes * fmin(VISIBLE_GROWTH, tolerance))
        return;
    struct change change = {.kind = CHANGE_CHANGED,
                            .subject = SUBJECT_MEMORY,
                            .old = old->op,
                            .new = new->op,
                            .aspects = ASPECT_BIT(ASPECT_SIZE),
                            .verdict = VERDICT_NEUTRAL,
                            .bytes = new->bytes};
    diff->peak_follows_local_work = new->bytes > old->bytes &&local_work_explains_peak(diff);
    if (new->bytes > old->bytes *(1 + tolerance) && !knows_more(new, old) &&
        !diff->peak_follows_local_work)
        worsen(&change, REGRESSION_MEMORY);
    else if (old->bytes > new->bytes *(1 + tolerance) && !knows_more(old, new))
        change.verdict = VERDICT_BETTER;
    VEC_PUSH(arena, diff->changes, change);
}

/* Within a verdict, the lower comes first. */
static int rank_of(const struct change *change) {
    bool only_size = change->aspects == ASPECT_BIT(ASPECT_SIZE);
    if (change->distributed && !only_size)
        return change->loop_depth ? 0 : 1;
    if (change->subject == SUBJECT_MEMORY)
        return 2;
    if (change->subject != SUBJECT_OPERATION)
        return change_has(change, ASPECT_RECOMPILE) ? 6 : 3;
    return only_size ? 5 : 4;
}

static int worst_first(const void *left, const void *right) {
    const struct change *a = left, *b = right;
    if (a->verdict != b->verdict)
        return ORDER(a->verdict, b->verdict);
    if (rank_of(a) != rank_of(b))
        return ORDER(rank_of(a), rank_of(b));
    if (a->loop_depth != b->loop_depth)
        return ORDER(b->loop_depth, a->loop_depth);
    if (a->bytes != b->bytes)
        return ORDER(b->bytes, a->bytes);
    if (a->subject != b->subject)
        return ORDER(a->subject, b->subject);
    if (a->new != b->new)
        return ORDER(a->new, b->new);
    return a->old != b->old ? ORDER(a->old, b->old) : ORDER(a->aspects, b->aspects);
}

struct plan_diff *diff_plans(struct arena *arena, const struct plan *old, const struct plan *new,
                             double tolerance) {
    struct plan_diff *diff = NEW(arena, struct plan_diff);
    struct arena *scratch = arena_child(arena);
    bool unnamed_calls = has_unnamed_calls(old) || has_unnamed_calls(new);
    struct comparison comparison = {arena, scratch, diff,
                                    canonical_plan_of(scratch, old, unnamed_calls),
                                    canonical_plan_of(scratch, new, unnamed_calls)};
    diff->old.plan = old;
    diff->new.plan = new;
    if (comparison.old->hash != comparison.new->hash) {
        prepare_side(arena, &diff->old);
        prepare_side(arena, &diff->new);
        compare_functions(&comparison);
        if (unnamed_calls) {
            list_single_edges(&comparison, true);
            list_single_edges(&comparison, false);
        }
    }
    arena_destroy(scratch);
    if (diff->changes.count) {
        judge_changes(diff);
        compare_memory(arena, diff, tolerance);
        VEC_SORT(diff->changes, worst_first);
    }
    return diff;
}

/* Whether the main program's opcodes are the first of the other plan's, and fewer. */
static bool main_is_prefix(const struct plan *plan, const struct plan *other) {
    const struct function *main = &plan->functions.items[plan->main];
    const struct function *longer = &other->functions.items[other->main];
    uint32_t count = main->end_op - main->first_op;
    if (count >= longer->end_op - longer->first_op)
        return false;
    for (uint32_t at = 0; at < count; at++)
        if (plan->ops.items[main->first_op + at].info !=
            other->ops.items[longer->first_op + at].info)
            return false;
    return true;
}

/* Whether the last operation that computes in the main program has no partner. */
static bool ends_alone(const struct compared_plan *side) {
    const struct function *main = &side->plan->functions.items[side->plan->main];
    for (uint32_t at = main->end_op; at-- > main->first_op;)
        if (!op_is_bookkeeping(&side->plan->ops.items[at]))
            return side->function_changed[side->plan->main] && side->op_partners[at] == NO_INDEX;
    return false;
}

bool plan_looks_cut(const struct plan_diff *diff, const struct compared_plan *side) {
    const struct compared_plan *other = side == &diff->old ? &diff->new : &diff->old;
    const struct plan *plan = side->plan;
    if (!diff->changes.count || plan->closed || plan->header.cp_size != UNKNOWN ||
        plan->is_recompiled)
        return false;
    return main_is_prefix(plan, other->plan) || (ends_alone(other) && !ends_alone(side));
}
