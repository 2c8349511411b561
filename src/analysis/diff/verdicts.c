/* Which of a diff's changes are for the worse, and which for the better. */
#include "analysis/diff/steps.h"

/* A smaller change of the peak would not show in its rounded figures. */
#define VISIBLE_GROWTH 0.01
#define SHARE_OF_BUDGET 0.03 /* by which the peak must change to matter */

const struct regression_rule regression_rules[REGRESSION_COUNT] = {
    [REGRESSION_NONE] = {"plan-changed", 0, "the plan differs from its baseline"},
    [REGRESSION_MOVED] = {"moved-to-distributed", 0, "an operation moved to the cluster"},
    [REGRESSION_IN_LOOP] = {"distributed-in-loop", 0, "a loop holds more distributed work"},
    [REGRESSION_MORE] = {"more-distributed", 0, "distributed work was added"},
    [REGRESSION_LOCAL_IN_LOOP] = {"local-in-loop", 0.25, "a loop repeats a large local operation"},
    [REGRESSION_TRIPS] = {"more-trips", 0.25, "a loop runs many more times"},
    [REGRESSION_SPARSITY] = {"sparsity-lost", 0.25, "a sparse matrix became dense"},
    [REGRESSION_SHUFFLE] = {"new-shuffle", 0.25, "a distributed operation now shuffles its data"},
    [REGRESSION_PARFOR] = {"parfor-lost", 0, "a parallel loop now runs in sequence"},
    [REGRESSION_WORK] = {"more-work", 0.25, "an operation does much more work"},
    [REGRESSION_MEMORY] = {"peak-memory", 0.1, "the peak of memory on the driver grew"},
};

enum regression regression_named(const char *id) {
    for (enum regression at = 0; at < REGRESSION_COUNT; at++)
        if (text_equal(id, regression_rules[at].id))
            return at;
    return REGRESSION_NONE;
}

struct tolerances default_tolerances(void) {
    struct tolerances tolerances;
    for (enum regression at = 0; at < REGRESSION_COUNT; at++)
        tolerances.of[at] = regression_rules[at].tolerance;
    return tolerances;
}

/* A baseline has no text to know a site by, so it goes by its place in the old plan. 0 if it has no
 * partner. */
static uint64_t site_key(const struct compared_plan *side, const struct assumption *assumption) {
    bool is_block = assumption->op == NO_INDEX;
    uint32_t site = is_block ? assumption->block : assumption->op;
    uint32_t partner = (is_block ? side->block_partners : side->op_partners)[site];
    return partner == NO_INDEX ? 0 : map_pair(assumption->kind + 1, side->is_new ? partner : site);
}

/* The side's model, or another that knows what only the other side states. */
static struct model *learn_from_other(struct arena *arena, const struct compared_plan *side) {
    const assumption_vec *others = plan_assumptions(side->other->judged);
    struct map stated = {arena};
    VEC_EACH (other, *others)
        if (other->is_settled)
            map_put(&stated, site_key(side->other, other), VEC_INDEX(*others, other));
    VEC(struct settlement) learnt = {0};
    VEC_EACH (own, *plan_assumptions(side->judged)) {
        uint64_t key = own->is_settled ? 0 : site_key(side, own);
        uint32_t at = key ? map_get(&stated, key) : NO_INDEX;
        if (at != NO_INDEX)
            VEC_PUSH(arena, learnt,
                     (struct settlement){own->key, fmin(others->items[at].value, own->most)});
    }
    if (!learnt.count)
        return side->judged;
    struct model *model = model_create(arena, side->judged->plan);
    model_settle(model, learnt.items, learnt.count);
    return model;
}

/* Both plans are judged on the same data: what only one of them states, the other does not guess.
 */
static void share_assumptions(struct plan_diff *diff) {
    struct model *old = learn_from_other(diff->arena, &diff->old);
    diff->new.judged = learn_from_other(diff->arena, &diff->new);
    diff->old.judged = old;
}

/* Whether the other side makes each guess of that set too. */
static bool are_guesses_shared(const struct compared_plan *side, basis set) {
    if (!is_guess(set))
        return true;
    VEC_EACH (own, *plan_assumptions(side->judged)) {
        if (!basis_has(side->judged, set, own))
            continue;
        uint64_t key = site_key(side, own);
        bool is_shared = false;
        VEC_EACH (other, *plan_assumptions(side->other->judged))
            is_shared |= key && key == site_key(side->other, other);
        if (!is_shared)
            return false;
    }
    return true;
}

static void worsen(struct change *change, enum regression regression) {
    change->verdict = VERDICT_WORSE;
    change->regression = regression;
}

struct change *change_at(const struct plan_diff *diff, const struct compared_plan *side,
                         enum change_subject subject, uint32_t index) {
    uint32_t at = map_get(&side->changes, map_pair(subject, index));
    return at == NO_INDEX ? NULL : &diff->changes.items[at];
}

static void index_change(struct plan_diff *diff, struct compared_plan *side,
                         const struct change *change) {
    map_put(&side->changes, map_pair(change->subject, index_in(side, change)),
            VEC_INDEX(diff->changes, change));
}

static void prepare_side(struct plan_diff *diff, struct compared_plan *side) {
    side->nesting = nesting_of(diff->arena, side->judged);
    side->changes.arena = diff->arena;
    VEC_EACH (change, diff->changes)
        index_change(diff, side, change);
}

static void fill_in(const struct plan_diff *diff, struct change *change) {
    if (change->subject != SUBJECT_OPERATION)
        return;
    const struct compared_plan *side = side_of(diff, change);
    const struct operation *op = changed_op(side, change);
    change->loop_depth = loops_around(side->judged, index_in(side, change));
    change->bytes = bytes_of(side->judged, index_in(side, change));
    change->distributed =
        leads_to_spark(side, op) || (change->kind == CHANGE_CHANGED && !op_is_bookkeeping(op) &&
                                     op_is_distributed(changed_op(&diff->old, change)));
}

/* This needs no estimate, so it holds in code that none reaches too. */
static void judge_placements(struct plan_diff *diff, const struct work_balance *balance) {
    double tolerance = diff->tolerances.of[REGRESSION_MOVED];
    bool is_edited = false; /* more differs than where operations run */
    VEC_EACH (change, diff->changes)
        is_edited |= change->kind != CHANGE_CHANGED || change_has(change, ASPECT_SIZE);
    VEC_EACH (change, diff->changes) {
        if (change->subject != SUBJECT_OPERATION || change->kind != CHANGE_CHANGED)
            continue;
        const struct operation *before = changed_op(&diff->old, change),
                               *after = changed_op(&diff->new, change);
        if (op_is_bookkeeping(after) || op_is_distributed(before) == op_is_distributed(after))
            continue;
        /* The compiler plans for the cluster where it has lost track of sizes, and recompiles. */
        bool is_provisional = is_edited && (!expected_on_spark(diff->new.judged, change->new) ||
                                            size_is_assumed(diff->new.judged, change->new));
        if (op_is_distributed(before))
            change->verdict = VERDICT_BETTER;
        else if (!balance->fell && (tolerance <= 0 || balance->share > tolerance) &&
                 !is_provisional)
            worsen(change, REGRESSION_MOVED);
    }
}

/* That of what a growth towards `side` is blamed on, which is added if there is none. */
static struct change *change_for(struct plan_diff *diff, struct compared_plan *side,
                                 const struct growth *growth) {
    uint32_t blamed = growth->blamed, partner = growth->partner;
    struct change *change = change_at(diff, side, growth->subject, blamed);
    if (change)
        return change;
    if (growth->subject == SUBJECT_OPERATION && partner == NO_INDEX)
        partner = side->op_partners[blamed];
    unsigned aspects = partner == NO_INDEX ? 0 : ASPECT_BIT(ASPECT_WORK);
    change = side->is_new ? add_change(diff, growth->subject, partner, blamed, aspects)
                          : add_change(diff, growth->subject, blamed, partner, aspects);
    fill_in(diff, change);
    index_change(diff, side, change);
    return change;
}

/* Work that grows towards the new plan is for the worse, and towards the old for the better. */
static void judge_growths(struct plan_diff *diff, struct compared_plan *side,
                          struct work_balance balance) {
    VEC_EACH (growth, balance.growths) {
        struct change *change = change_for(diff, side, growth);
        if (work_added(growth) < work_added(change->growth) ||
            (!side->is_new && change->verdict == VERDICT_WORSE))
            continue;
        change->growth = growth;
        if (!side->is_new)
            change->verdict = VERDICT_BETTER;
        else if (change->regression != REGRESSION_MOVED)
            worsen(change, growth->regression);
    }
}

static bool became_local(const struct plan_diff *diff, const struct change *change) {
    return change->subject == SUBJECT_OPERATION && change->verdict == VERDICT_BETTER &&
           change_has(change, ASPECT_EXEC) && !op_is_distributed(changed_op(&diff->new, change));
}

/* Work that leaves the cluster needs the driver's memory, and that is the improvement. It accounts
 * for the peak if the peak is at such work, or if nothing else was added or grew. */
static bool local_work_explains_peak(const struct plan_diff *diff) {
    const struct memory_peak *peak = peak_in(&diff->new);
    bool any = false, other_growth = false;
    VEC_EACH (change, diff->changes) {
        if (became_local(diff, change) && change->new == peak->op)
            return true;
        any |= became_local(diff, change);
        other_growth |= change->subject == SUBJECT_OPERATION &&
                        (change->kind == CHANGE_ADDED || change_has(change, ASPECT_SIZE)) &&
                        change->bytes > VISIBLE_GROWTH * peak->bytes;
    }
    return any && !other_growth;
}

static bool saves_work(const struct plan_diff *diff) {
    VEC_EACH (change, diff->changes)
        if (change->verdict == VERDICT_BETTER && change->growth)
            return true;
    return false;
}

static enum peak_excuse excuse_of_peak(const struct plan_diff *diff,
                                       const struct work_balance *balance) {
    if (local_work_explains_peak(diff))
        return EXCUSE_LOCAL_WORK;
    const struct memory_peak *old = peak_in(&diff->old), *new = peak_in(&diff->new);
    if ((balance->fell || saves_work(diff)) &&
        (new->bytes <= plan_budget(diff->new.plan) || new->certainty == CERTAINTY_UNKNOWN ||
         old->certainty == CERTAINTY_UNKNOWN))
        return EXCUSE_LESS_WORK;
    /* A caller keeps its arguments alive. */
    bool is_cut_anew = count_plan(diff->old.plan).calls != count_plan(diff->new.plan).calls;
    return balance->is_level && is_cut_anew ? EXCUSE_OTHER_FUNCTIONS : EXCUSE_NONE;
}

/* A size or a callee that became known raises the figure, but perhaps not the memory. */
static bool knows_more(const struct memory_peak *peak, const struct memory_peak *other) {
    return peak->unknown_sizes < other->unknown_sizes || peak->unknown_calls < other->unknown_calls;
}

/* Of an assumed peak, what can be held against the other: no mere bound, and no guess of its own.
 */
static double firm_peak(const struct compared_plan *side) {
    const struct driver_memory *memory = plan_memory(side->judged);
    double bytes = memory->peak.bytes;
    if (memory->peak.certainty != CERTAINTY_ASSUMED)
        return bytes;
    VEC_EACH (live, memory->live) {
        const struct value *value = live->value;
        if (!are_guesses_shared(side, value->rests_on[OF_ROWS]) ||
            !are_guesses_shared(side, value->rests_on[OF_COLS]) ||
            !are_guesses_shared(side, value->rests_on[OF_DENSITY]))
            bytes -= live->bytes.likely;
        else if (has_assumed_shape(value) && (!is_exact(value->rows) || !is_exact(value->cols)))
            bytes -= live->bytes.likely - live->bytes.low;
    }
    return bytes;
}

static bool is_surely_higher(const struct plan_diff *diff, const struct compared_plan *side) {
    const struct memory_peak *other = peak_in(side->other);
    double added = firm_peak(side) - other->bytes,
           tolerance = diff->tolerances.of[REGRESSION_MEMORY];
    return added > tolerance * other->bytes &&
           added > fmin(SHARE_OF_BUDGET, tolerance) * plan_budget(diff->new.plan) &&
           !knows_more(peak_in(side), other);
}

static void judge_memory(struct plan_diff *diff, const struct work_balance *balance) {
    double tolerance = diff->tolerances.of[REGRESSION_MEMORY];
    const struct memory_peak *old = peak_in(&diff->old), *new = peak_in(&diff->new);
    if (fabs(new->bytes - old->bytes) <= fmin(VISIBLE_GROWTH, tolerance) * old->bytes)
        return;
    struct change *change =
        add_change(diff, SUBJECT_MEMORY, old->op, new->op, ASPECT_BIT(ASPECT_SIZE));
    change->bytes = new->bytes;
    if (firm_peak(&diff->new) > old->bytes && exceeds_heap(plan_memory(diff->new.judged)) &&
        !exceeds_heap(plan_memory(diff->old.judged))) {
        worsen(change, REGRESSION_MEMORY);
    } else if (is_surely_higher(diff, &diff->new)) {
        diff->peak_excuse = excuse_of_peak(diff, balance);
        if (!diff->peak_excuse)
            worsen(change, REGRESSION_MEMORY);
    } else if (is_surely_higher(diff, &diff->old)) {
        change->verdict = VERDICT_BETTER;
    }
}

void judge_changes(struct plan_diff *diff) {
    share_assumptions(diff);
    prepare_side(diff, &diff->old);
    prepare_side(diff, &diff->new);
    VEC_EACH (change, diff->changes)
        fill_in(diff, change);
    struct work_pairs pairs = pair_work(diff);
    struct work_balance balance = balance_work(diff, &pairs, &diff->new);
    judge_placements(diff, &balance);
    judge_growths(diff, &diff->new, balance);
    judge_growths(diff, &diff->old, balance_work(diff, &pairs, &diff->old));
    judge_memory(diff, &balance);
    VEC_EACH (change, diff->changes)
        if (change->verdict != VERDICT_NEUTRAL && diff->verdict != VERDICT_WORSE)
            diff->verdict = change->verdict;
}
