/* Pairs the functions of two plans and lists the changes in them. */
#include "analysis/diff/steps.h"
#include "base/hash.h"

struct change *add_change(struct plan_diff *diff, enum change_subject subject, uint32_t old,
                          uint32_t new, unsigned aspects) {
    enum change_kind single = old == NO_INDEX ? CHANGE_ADDED : CHANGE_REMOVED;
    VEC_PUSH(diff->arena, diff->changes,
             (struct change){aspects ? CHANGE_CHANGED : single, subject, old, new, aspects,
                             VERDICT_NEUTRAL, .bytes = UNKNOWN});
    return &VEC_LAST(diff->changes);
}

struct change *add_single(struct plan_diff *diff, const struct compared_plan *side,
                          enum change_subject subject, uint32_t index) {
    return side->is_new ? add_change(diff, subject, NO_INDEX, index, 0)
                        : add_change(diff, subject, index, NO_INDEX, 0);
}

/* Spreads from each function with distributed work to its callers. */
static bool *find_reaching(struct arena *arena, const struct compared_plan *side) {
    const struct plan *plan = side->plan;
    bool *reaches = NEW_ARRAY(arena, bool, plan->functions.count);
    struct key_stacks edges_in = key_stacks_create(arena, side->calls->edges.count, false);
    index_vec pending = {0};
    VEC_EACH (edge, side->calls->edges)
        key_stacks_push(&edges_in, edge->callee, VEC_INDEX(side->calls->edges, edge));
    for (uint32_t op = 0; op < plan->ops.count; op++)
        if (op_is_distributed(&plan->ops.items[op]) && does_work(side->judged, op))
            VEC_PUSH(arena, pending, function_of_op(plan, op));
    while (pending.count) {
        uint32_t callee = pending.items[--pending.count];
        reaches[callee] = true;
        for (uint32_t edge; (edge = key_stacks_pop(&edges_in, callee)) != NO_INDEX;)
            VEC_PUSH(arena, pending, side->calls->edges.items[edge].caller);
    }
    return reaches;
}

static void prepare_side(struct arena *arena, struct compared_plan *side) {
    side->calls = plan_calls(side->judged);
    side->function_partners = arena_indices(arena, side->plan->functions.count);
    side->block_partners = arena_indices(arena, side->plan->blocks.count);
    side->op_partners = arena_indices(arena, side->plan->ops.count);
    side->reaches_distributed = find_reaching(arena, side);
}

static uint64_t by_key(const struct canonical_plan *canonical, uint32_t function) {
    return function_key_hash(canonical->keys[function]);
}

static uint64_t by_name(const struct canonical_plan *canonical, uint32_t function) {
    return hash_text(plan_text(canonical->plan, canonical->plan->functions.items[function].name));
}

static bool is_single(const struct compared_plan *side, uint32_t function) {
    return function_is_compared(&side->plan->functions.items[function]) &&
           side->function_partners[function] == NO_INDEX;
}

static void pair_functions(struct plan_diff *diff,
                           uint64_t (*key_of)(const struct canonical_plan *, uint32_t)) {
    struct compared_plan *old = &diff->old, *new = &diff->new;
    struct key_stacks singles = key_stacks_create(diff->arena, old->plan->functions.count, false);
    for (uint32_t at = old->plan->functions.count; at-- > 0;)
        if (is_single(old, at))
            key_stacks_push(&singles, key_of(old->canonical, at), at);
    for (uint32_t at = 0; at < new->plan->functions.count; at++) {
        uint32_t partner =
            is_single(new, at) ? key_stacks_pop(&singles, key_of(new->canonical, at)) : NO_INDEX;
        if (partner == NO_INDEX)
            continue;
        old->function_partners[partner] = at;
        new->function_partners[at] = partner;
    }
}

/* What was renamed is listed once, and compared under its new name. */
static void apply_renames(struct plan_diff *diff) {
    for (uint32_t at = 0; at < diff->old.plan->functions.count; at++) {
        uint32_t partner = diff->old.function_partners[at];
        if (partner == NO_INDEX)
            continue;
        find_renames(diff, at);
        if (by_key(diff->old.canonical, at) != by_key(diff->new.canonical, partner))
            add_change(diff, SUBJECT_FUNCTION, at, partner, ASPECT_BIT(ASPECT_NAME));
        diff->old.canonical->keys[at] = diff->new.canonical->keys[partner];
    }
    if (diff->renames.count)
        add_change(diff, SUBJECT_NAMES, NO_INDEX, NO_INDEX, ASPECT_BIT(ASPECT_NAME));
    canonical_rename(diff->old.canonical, diff);
}

static void compare_function(struct plan_diff *diff, uint32_t old, uint32_t new) {
    struct arena *scratch = arena_child(diff->arena);
    diff->old.graph = value_graph_of(diff->old.canonical, old);
    diff->new.graph = value_graph_of(diff->new.canonical, new);
    match_graphs(scratch, diff);
    list_function_changes(diff);
    arena_destroy(scratch);
}

static void compare_functions(struct plan_diff *diff) {
    prepare_side(diff->arena, &diff->old);
    prepare_side(diff->arena, &diff->new);
    pair_functions(diff, by_key);
    pair_functions(diff, hash_of_operations);
    pair_functions(diff, by_name);
    apply_renames(diff);
    for (uint32_t at = 0; at < diff->new.plan->functions.count; at++) {
        if (is_single(&diff->new, at))
            list_whole_function(diff, &diff->new, at);
        else if (diff->new.function_partners[at] != NO_INDEX)
            compare_function(diff, diff->new.function_partners[at], at);
    }
    for (uint32_t at = 0; at < diff->old.plan->functions.count; at++)
        if (is_single(&diff->old, at))
            list_whole_function(diff, &diff->old, at);
}

static uint64_t edge_key(const struct compared_plan *side, const struct call_edge *edge) {
    return HASH(by_key(side->canonical, edge->caller), by_key(side->canonical, edge->callee));
}

static void list_single_edges(struct plan_diff *diff, const struct compared_plan *side) {
    struct map known = {diff->arena};
    VEC_EACH (edge, side->other->calls->edges)
        map_put(&known, edge_key(side->other, edge), 0);
    VEC_EACH (edge, side->calls->edges)
        if (map_get(&known, edge_key(side, edge)) == NO_INDEX)
            add_single(diff, side, SUBJECT_CALL, VEC_INDEX(side->calls->edges, edge));
}

static bool states_facts(const struct compared_plan *side) {
    return side->judged->plan->script && side->judged->plan->script->facts.count;
}

static void list_changes(struct plan_diff *diff) {
    struct arena *scratch = arena_child(diff->arena);
    bool unnamed_calls = has_unnamed_calls(diff->old.plan) || has_unnamed_calls(diff->new.plan);
    diff->old.canonical = canonical_plan_of(scratch, diff->old.plan, unnamed_calls);
    diff->new.canonical = canonical_plan_of(scratch, diff->new.plan, unnamed_calls);
    if (diff->old.canonical->hash != diff->new.canonical->hash ||
        (states_facts(&diff->old) && states_facts(&diff->new))) {
        compare_functions(diff);
        if (unnamed_calls) {
            list_single_edges(diff, &diff->new);
            list_single_edges(diff, &diff->old);
        }
    }
    diff->copies_differ =
        !diff->changes.count && unoptimized_copies_differ(diff->old.canonical, diff->new.canonical);
    arena_destroy(scratch);
}

static int64_t cores_of(const struct plan *plan) {
    return (plan->kept ? plan_as_compiled(plan) : plan)->header.cores.local;
}

/* A dump has no script, and its baseline says that it has one core. A parfor's workers follow the
 * cores. */
static struct model *on_equal_terms(const struct plan_diff *diff,
                                    const struct compared_plan *side) {
    int64_t cores = cores_of(cores_of(diff->new.plan) > 1 ? diff->new.plan : diff->old.plan);
    bool knows_more = plan_as_compiled(side->plan) && !plan_as_compiled(side->other->plan);
    struct model *model = side->plan->kept ? model_as_compiled(side->model) : side->model;
    if (!knows_more && model->plan->header.cores.local == cores)
        return model;
    struct plan *copy = arena_duplicate(diff->arena, model->plan, sizeof *copy);
    copy->script = knows_more ? NULL : copy->script;
    copy->header.cores.local = cores;
    return model_create(diff->arena, copy);
}

struct plan_diff *diff_plans(struct arena *arena, struct model *old, struct model *new,
                             struct tolerances tolerances) {
    struct plan_diff *diff = NEW_WITH(arena, struct plan_diff, arena, .tolerances = tolerances,
                                      .verdict = VERDICT_NEUTRAL, .rename_of.arena = arena);
    diff->old = (struct compared_plan){false, &diff->new, old->plan, old};
    diff->new = (struct compared_plan){true, &diff->old, new->plan, new};
    diff->old.judged = on_equal_terms(diff, &diff->old);
    diff->new.judged = on_equal_terms(diff, &diff->new);
    list_changes(diff);
    if (diff->changes.count) {
        judge_changes(diff);
        rank_changes(diff);
    }
    diff->hiding_call = find_hiding_call(diff);
    return diff;
}
