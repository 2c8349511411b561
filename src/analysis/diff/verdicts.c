#include "analysis/diff/verdicts.h"

#include "analysis/diff/function_changes.h"
#include "analysis/diff/growth.h"
#include "analysis/diff/shared_assumptions.h"
#include "ir/counts.h"
#include "model/model.h"

/* A smaller change of the peak would not show in its rounded figures. */
#define VISIBLE_GROWTH 0.01
#define SHARE_OF_BUDGET 0.03 /* by which the peak must change to matter */

struct judge {
    struct arena *arena;
    struct plan_diff *diff;
    const struct tolerances *tolerances;
    struct work_pairs pairs;
    struct work_balance balance;
    struct map change_of_block[SIDE_COUNT];
    bool is_edited; /* more differs than where operations run */
};

static void worsen(struct change *change, enum regression regression) {
    change->verdict = VERDICT_WORSE;
    change->regression = regression;
}

static void fill_in(const struct plan_diff *diff, struct change *change) {
    change->verdict = VERDICT_NEUTRAL;
    change->bytes = UNKNOWN;
    if (change->subject != SUBJECT_OPERATION)
        return;
    const struct compared_plan *side = side_of(diff, change);
    const struct operation *op = &side->model->plan->ops.items[index_of(change)];
    change->loop_depth = loops_around(side->model, index_of(change));
    change->bytes = bytes_of(side->model, index_of(change));
    change->distributed = !op_is_bookkeeping(op) &&
                          (op_is_distributed(op) || does_or_calls_spark_work(side, op) ||
                           (change->kind == CHANGE_CHANGED &&
                            op_is_distributed(&diff->old.model->plan->ops.items[change->old])));
}

/* This needs no estimate, so it holds in code that none reaches too. */
static void judge_placement(const struct judge *judge, struct change *change) {
    const struct plan_diff *diff = judge->diff;
    const struct operation *before = &diff->old.model->plan->ops.items[change->old];
    const struct operation *after = &diff->new.model->plan->ops.items[change->new];
    double tolerance = judge->tolerances->of[REGRESSION_MOVED];
    if (op_is_bookkeeping(after) || op_is_distributed(before) == op_is_distributed(after))
        return;
    /* The compiler plans for the cluster where it has lost track of sizes, and recompiles later. */
    bool is_provisional = judge->is_edited && (!expected_on_spark(diff->new.model, change->new) ||
                                               size_is_assumed(diff->new.model, change->new));
    if (op_is_distributed(before))
        change->verdict = VERDICT_BETTER;
    else if (!judge->balance.fell && (tolerance <= 0 || judge->balance.share > tolerance) &&
             !is_provisional)
        worsen(change, REGRESSION_MOVED);
}

static struct change *change_for(struct judge *judge, const struct growth *growth, enum side side) {
    struct plan_diff *diff = judge->diff;
    bool is_op = growth->subject == SUBJECT_OPERATION;
    uint32_t at = is_op ? judge->pairs.change_of_op[side][growth->blamed]
                        : map_get(&judge->change_of_block[side], growth->blamed);
    if (at != NO_INDEX)
        return &diff->changes.items[at];
    uint32_t partner = growth->partner;
    if (is_op && partner == NO_INDEX)
        partner = diff_side(diff, side)->op_partners[growth->blamed];
    struct change change = {.kind = side == SIDE_NEW ? CHANGE_ADDED : CHANGE_REMOVED,
                            .subject = growth->subject,
                            .old = side == SIDE_OLD ? growth->blamed : partner,
                            .new = side == SIDE_NEW ? growth->blamed : partner};
    if (partner != NO_INDEX) {
        change.kind = CHANGE_CHANGED;
        change.aspects = ASPECT_BIT(ASPECT_WORK);
    }
    fill_in(diff, &change);
    if (is_op)
        judge->pairs.change_of_op[side][growth->blamed] = diff->changes.count;
    else
        map_put(&judge->change_of_block[side], growth->blamed, diff->changes.count);
    VEC_PUSH(judge->arena, diff->changes, change);
    return &VEC_LAST(diff->changes);
}

static double added_by(const struct growth *growth) {
    return growth ? growth->after - growth->before : 0;
}

static void judge_work(struct judge *judge) {
    VEC_EACH (growth, judge->balance.growths) {
        struct change *change = change_for(judge, growth, SIDE_NEW);
        if (added_by(growth) < added_by(change->growth))
            continue;
        worsen(change,
               change->regression == REGRESSION_MOVED ? REGRESSION_MOVED : growth->regression);
        change->growth = growth;
    }
    struct work_balance saved =
        balance_work(judge->arena, judge->diff, &judge->pairs, SIDE_OLD, judge->tolerances);
    VEC_EACH (growth, saved.growths) {
        struct change *change = change_for(judge, growth, SIDE_OLD);
        if (change->verdict == VERDICT_WORSE || added_by(growth) < added_by(change->growth))
            continue;
        change->verdict = VERDICT_BETTER;
        change->growth = growth;
    }
}

static bool became_local(const struct plan_diff *diff, const struct change *change) {
    return change->subject == SUBJECT_OPERATION && change->verdict == VERDICT_BETTER &&
           change_has(change, ASPECT_EXEC) &&
           !op_is_distributed(&diff->new.model->plan->ops.items[change->new]);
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
                        change->bytes > VISIBLE_GROWTH * diff->new.memory->peak.bytes;
    }
    return any && !other_growth;
}

static bool saves_work(const struct plan_diff *diff) {
    VEC_EACH (change, diff->changes)
        if (change->verdict == VERDICT_BETTER && change->growth)
            return true;
    return false;
}

static enum peak_excuse excuse_of_peak(const struct judge *judge) {
    const struct plan_diff *diff = judge->diff;
    double budget = plan_budget(diff->new.model->plan);
    if (local_work_explains_peak(diff))
        return EXCUSE_LOCAL_WORK;
    const struct memory_peak *peak = &diff->new.memory->peak;
    if ((judge->balance.fell || saves_work(diff)) &&
        (peak->bytes <= budget || peak->certainty == CERTAINTY_UNKNOWN ||
         diff->old.memory->peak.certainty == CERTAINTY_UNKNOWN))
        return EXCUSE_LESS_WORK;
    /* A caller keeps its arguments alive. */
    bool is_cut_anew =
        count_plan(diff->old.model->plan).calls != count_plan(diff->new.model->plan).calls;
    return judge->balance.is_level && is_cut_anew ? EXCUSE_OTHER_FUNCTIONS : EXCUSE_NONE;
}

/* A size or a callee that became known raises the figure, but perhaps not the memory. */
static bool knows_more(const struct memory_peak *peak, const struct memory_peak *other) {
    return peak->unknown_sizes < other->unknown_sizes || peak->unknown_calls < other->unknown_calls;
}

/* Of an assumed peak, what can be held against the other: no mere bound, and no guess of its own.
 */
static double firm_peak(const struct plan_diff *diff, enum side side) {
    const struct driver_memory *memory = diff_side(diff, side)->memory;
    double bytes = memory->peak.bytes;
    if (memory->peak.certainty != CERTAINTY_ASSUMED)
        return bytes;
    VEC_EACH (live, memory->live) {
        const struct value *value = live->value;
        if (!are_guesses_shared(diff, side, value->rests_on[OF_ROWS]) ||
            !are_guesses_shared(diff, side, value->rests_on[OF_COLS]) ||
            !are_guesses_shared(diff, side, value->rests_on[OF_DENSITY]))
            bytes -= live->bytes.likely;
        else if (has_assumed_shape(value) && (!is_exact(value->rows) || !is_exact(value->cols)))
            bytes -= live->bytes.likely - live->bytes.low;
    }
    return bytes;
}

static bool is_surely_higher(const struct plan_diff *diff, enum side side, double tolerance) {
    const struct memory_peak *other = &diff_side(diff, other_side(side))->memory->peak;
    double added = firm_peak(diff, side) - other->bytes;
    return added > tolerance * other->bytes &&
           added > fmin(SHARE_OF_BUDGET, tolerance) * plan_budget(diff->new.model->plan) &&
           !knows_more(&diff_side(diff, side)->memory->peak, other);
}

static void judge_memory(const struct judge *judge) {
    struct plan_diff *diff = judge->diff;
    double tolerance = judge->tolerances->of[REGRESSION_MEMORY];
    diff->old.memory = plan_memory(diff->old.model);
    diff->new.memory = plan_memory(diff->new.model);
    const struct memory_peak *old = &diff->old.memory->peak, *new = &diff->new.memory->peak;
    double added = new->bytes - old->bytes;
    if (fabs(added) <= fmin(VISIBLE_GROWTH, tolerance) * old->bytes)
        return;
    struct change change = {.kind = CHANGE_CHANGED,
                            .subject = SUBJECT_MEMORY,
                            .old = old->op,
                            .new = new->op,
                            .aspects = ASPECT_BIT(ASPECT_SIZE),
                            .verdict = VERDICT_NEUTRAL,
                            .bytes = new->bytes};
    if (firm_peak(diff, SIDE_NEW) > old->bytes && exceeds_heap(diff->new.memory) &&
        !exceeds_heap(diff->old.memory)) {
        worsen(&change, REGRESSION_MEMORY);
    } else if (is_surely_higher(diff, SIDE_NEW, tolerance)) {
        diff->peak_excuse = excuse_of_peak(judge);
        if (!diff->peak_excuse)
            worsen(&change, REGRESSION_MEMORY);
    } else if (is_surely_higher(diff, SIDE_OLD, tolerance)) {
        change.verdict = VERDICT_BETTER;
    }
    VEC_PUSH(judge->arena, diff->changes, change);
}

void judge_changes(struct arena *arena, struct plan_diff *diff,
                   const struct tolerances *tolerances) {
    struct judge judge = {arena, diff, tolerances, pair_work(arena, diff),
                          .change_of_block = {{.arena = arena}, {.arena = arena}}};
    judge.balance = balance_work(arena, diff, &judge.pairs, SIDE_NEW, tolerances);
    for (uint32_t at = 0; at < diff->changes.count; at++) {
        struct change *change = &diff->changes.items[at];
        fill_in(diff, change);
        judge.is_edited |= change->kind != CHANGE_CHANGED || change_has(change, ASPECT_SIZE);
        if (change->subject == SUBJECT_BLOCK) {
            map_put(&judge.change_of_block[SIDE_OLD], change->old, at);
            map_put(&judge.change_of_block[SIDE_NEW], change->new, at);
        }
    }
    VEC_EACH (change, diff->changes)
        if (change->subject == SUBJECT_OPERATION && change->kind == CHANGE_CHANGED)
            judge_placement(&judge, change);
    judge_work(&judge);
    judge_memory(&judge);
    VEC_EACH (change, diff->changes)
        if (change->verdict != VERDICT_NEUTRAL && diff->verdict != VERDICT_WORSE)
            diff->verdict = change->verdict;
}
