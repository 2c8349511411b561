/* Pairs the functions of two plans and lists the changes in them. */
#include "analysis/diff/diff.h"

#include "analysis/diff/function_changes.h"
#include "analysis/diff/hidden_work.h"
#include "analysis/diff/noise.h"
#include "analysis/diff/ranking.h"
#include "analysis/diff/shared_assumptions.h"
#include "analysis/diff/verdicts.h"
#include "base/hash.h"
#include "base/map.h"
#include "ir/counts.h"
#include "ir/kept_script.h"
#include "model/model.h"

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
    struct model *model = side->model;
    side->calls = plan_calls(model);
    side->function_partners = arena_indices(arena, model->plan->functions.count);
    side->block_partners = arena_indices(arena, model->plan->blocks.count);
    side->op_partners = arena_indices(arena, model->plan->ops.count);
    side->function_changed = NEW_ARRAY(arena, bool, model->plan->functions.count);
    side->reaches_distributed = find_reaching(arena, model->plan, side->calls);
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
    return function_is_compared(&side->model->plan->functions.items[function]) &&
           side->function_partners[function] == NO_INDEX;
}

static void pair_functions(const struct comparison *comparison,
                           uint64_t (*key_of)(const struct canonical_plan *, uint32_t)) {
    struct compared_plan *old = &comparison->diff->old, *new = &comparison->diff->new;
    struct map singles = {.arena = comparison->scratch};
    for (uint32_t at = old->model->plan->functions.count; at-- > 0;)
        if (is_single(old, at))
            map_put(&singles, key_of(comparison->old, at), at);
    for (uint32_t at = 0; at < new->model->plan->functions.count; at++) {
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
    for (uint32_t at = 0; at < diff->new.model->plan->functions.count; at++) {
        if (is_single(&diff->new, at))
            list_whole_function(comparison->arena, diff, &diff->new, at);
        else if (diff->new.function_partners[at] != NO_INDEX)
            compare_function(comparison, diff->new.function_partners[at], at);
    }
    for (uint32_t at = 0; at < diff->old.model->plan->functions.count; at++)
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

/* A variable that was renamed is compared under its new name, and listed once. */
static void apply_renames(const struct comparison *comparison) {
    struct plan_diff *diff = comparison->diff;
    diff->renames = find_renames(comparison->arena, diff->old.model->plan, diff->new.model->plan);
    bool any = diff->renames->variables.count > 0;
    if (any)
        VEC_PUSH(comparison->arena, diff->changes,
                 (struct change){CHANGE_CHANGED, SUBJECT_NAMES, NO_INDEX, NO_INDEX,
                                 ASPECT_BIT(ASPECT_NAME)});
    for (uint32_t at = 0; at < diff->old.model->plan->functions.count; at++) {
        uint32_t renamed = diff->renames->functions[at];
        if (renamed == NO_INDEX)
            continue;
        any = true;
        comparison->old->keys[at] = comparison->new->keys[renamed];
        VEC_PUSH(comparison->arena, diff->changes,
                 (struct change){CHANGE_CHANGED, SUBJECT_FUNCTION, at, renamed,
                                 ASPECT_BIT(ASPECT_NAME)});
    }
    if (any)
        canonical_rename(comparison->old, diff->renames);
}

static const struct plan *best_known(const struct plan *plan) {
    return plan->kept ? plan_as_compiled(plan) : plan;
}

/* A dump has no script, and its baseline says that it has one core. A parfor's workers follow the
 * cores. */
static struct model *on_equal_terms(struct arena *arena, struct model *model,
                                    const struct plan *other, int64_t cores) {
    bool knows_more = plan_as_compiled(model->plan) && !plan_as_compiled(other);
    model = model->plan->kept ? model_as_compiled(model) : model;
    if (!knows_more && model->plan->header.cores.local == cores)
        return model;
    struct plan *copy = arena_duplicate(arena, model->plan, sizeof *copy);
    copy->script = knows_more ? NULL : copy->script;
    copy->header.cores.local = cores;
    return model_create(arena, copy);
}

/* New names alone change no work, wherever it is done. */
static uint32_t find_hiding_call(struct arena *arena, const struct plan_diff *diff) {
    bool is_edited = false;
    VEC_EACH (change, diff->changes)
        is_edited |= change->kind != CHANGE_CHANGED || change->aspects != ASPECT_BIT(ASPECT_NAME);
    if (!diff->changes.count)
        is_edited = unoptimized_copies_differ(arena, diff->old.model->plan, diff->new.model->plan);
    uint32_t call = is_edited ? unfollowed_call(diff->new.model) : NO_INDEX;
    /* Copies are not compared operation by operation. */
    return is_edited && call == NO_INDEX && !diff->changes.count ? call_beside_copy(diff->new.model)
                                                                 : call;
}

struct plan_diff *diff_plans(struct arena *arena, struct model *old_model, struct model *new_model,
                             struct tolerances tolerances) {
    const struct plan *old = old_model->plan, *new = new_model->plan;
    struct plan_diff *diff = NEW(arena, struct plan_diff);
    struct arena *scratch = arena_child(arena);
    bool unnamed_calls = has_unnamed_calls(old) || has_unnamed_calls(new);
    struct comparison comparison = {arena, scratch, diff,
                                    canonical_plan_of(scratch, old, unnamed_calls),
                                    canonical_plan_of(scratch, new, unnamed_calls)};
    int64_t cores = best_known(new)->header.cores.local;
    cores = cores > 1 ? cores : best_known(old)->header.cores.local;
    diff->old.model = diff->old.judged = on_equal_terms(arena, old_model, new, cores);
    diff->new.model = diff->new.judged = on_equal_terms(arena, new_model, old, cores);
    if (comparison.old->hash != comparison.new->hash) {
        prepare_side(arena, &diff->old);
        prepare_side(arena, &diff->new);
        apply_renames(&comparison);
        compare_functions(&comparison);
        if (unnamed_calls) {
            list_single_edges(&comparison, true);
            list_single_edges(&comparison, false);
        }
    }
    arena_destroy(scratch);
    diff->verdict = VERDICT_NEUTRAL;
    if (diff->changes.count) {
        share_assumptions(arena, diff);
        judge_changes(arena, diff, &tolerances);
        rank_changes(arena, diff);
    }
    diff->hiding_call = find_hiding_call(arena, diff);
    diff->old.model = old_model;
    diff->new.model = new_model;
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
    const struct function *main = &side->model->plan->functions.items[side->model->plan->main];
    for (uint32_t at = main->end_op; at-- > main->first_op;)
        if (!op_is_bookkeeping(&side->model->plan->ops.items[at]))
            return side->function_changed[side->model->plan->main] &&
                   side->op_partners[at] == NO_INDEX;
    return false;
}

bool plan_looks_cut(const struct plan_diff *diff, const struct compared_plan *side) {
    const struct compared_plan *other = side == &diff->old ? &diff->new : &diff->old;
    const struct plan *plan = side->model->plan;
    if (!diff->changes.count || plan->closed || plan->header.cp_size != UNKNOWN ||
        plan->is_recompiled)
        return false;
    return main_is_prefix(plan, other->model->plan) || (ends_alone(other) && !ends_alone(side));
}
