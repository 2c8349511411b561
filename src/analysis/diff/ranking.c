/* Tells the edit from its effects, and orders a diff's changes. */
#include "analysis/diff/steps.h"

#define EDITED_ASPECTS                                                                             \
    (ASPECT_BIT(ASPECT_LITERALS) | ASPECT_BIT(ASPECT_INPUTS) | ASPECT_BIT(ASPECT_PLACE) |          \
     ASPECT_BIT(ASPECT_NAME) | ASPECT_BIT(ASPECT_FACTS))
#define RESIZED_ASPECTS                                                                            \
    (ASPECT_BIT(ASPECT_SIZE) | ASPECT_BIT(ASPECT_LITERALS) | ASPECT_BIT(ASPECT_OPTIONS))

static bool is_resized(const struct change *change) {
    return change->subject == SUBJECT_OPERATION && change_has(change, ASPECT_SIZE);
}

bool is_resized_file(const struct plan_diff *diff, const struct change *change) {
    return is_resized(change) && op_opens_file(diff->new.plan, changed_op(&diff->new, change));
}

static bool is_resized_generator(const struct plan_diff *diff, const struct change *change) {
    return is_resized(change) && op_class_of(changed_op(&diff->new, change)) == OP_GENERATE;
}

/* The set of the resized files' dimensions, each as a pair of the old and the new. */
static struct map resized_dimensions(const struct plan_diff *diff) {
    struct map dimensions = {diff->arena};
    VEC_EACH (change, diff->changes) {
        if (!is_resized_file(diff, change))
            continue;
        const struct shape *was = op_shape(diff->old.plan, changed_op(&diff->old, change));
        const struct shape *is = op_shape(diff->new.plan, changed_op(&diff->new, change));
        map_put(&dimensions, map_pair((uint32_t)was->rows, (uint32_t)is->rows), 0);
        map_put(&dimensions, map_pair((uint32_t)was->cols, (uint32_t)is->cols), 0);
    }
    return dimensions;
}

/* The compiler puts numbers in place of nrow(X) and ncol(X). */
static bool literals_follow_sizes(const struct plan_diff *diff, const struct change *change,
                                  const struct map *dimensions) {
    const struct plan *old = diff->old.plan, *new = diff->new.plan;
    const struct operation *before = changed_op(&diff->old, change),
                           *after = changed_op(&diff->new, change);
    if (before->operand_count != after->operand_count || !dimensions->count)
        return false;
    for (uint32_t at = 0; at < after->operand_count; at++) {
        const struct operand *is = &new->operands.items[after->first_operand + at];
        const char *was = plan_text(old, old->operands.items[before->first_operand + at].name);
        double from = 0, to = 0;
        if (is->role != ROLE_LITERAL || text_equal(was, plan_text(new, is->name)))
            continue;
        if (!parse_decimal(was, &from) || !parse_decimal(plan_text(new, is->name), &to) ||
            fmin(from, to) < 0 || fmax(from, to) > UINT32_MAX ||
            map_get(dimensions, map_pair((uint32_t)from, (uint32_t)to)) == NO_INDEX)
            return false;
    }
    return true;
}

static enum change_origin origin_of(const struct plan_diff *diff, const struct change *change,
                                    const struct map *dimensions, bool has_source) {
    if (change->subject == SUBJECT_MEMORY && dimensions->count && !diff->peak_excuse &&
        change->verdict == VERDICT_NEUTRAL)
        return ORIGIN_RESIZED;
    if (change->subject == SUBJECT_MEMORY || change_has(change, ASPECT_RECOMPILE))
        return ORIGIN_EFFECT;
    if (change->subject != SUBJECT_OPERATION)
        return ORIGIN_EDIT;
    const struct plan *plan = side_of(diff, change)->plan;
    const struct operation *op = changed_op(side_of(diff, change), change);
    bool is_built_in =
        key_is_builtin(plan_text(plan, plan->functions.items[op_block(plan, op)->function].key));
    bool is_upkeep =
        op_is_bookkeeping(op) || op_class_of(op) == OP_CACHE || op_class_of(op) == OP_REBLOCK;
    if (change->kind != CHANGE_CHANGED)
        return is_built_in || is_upkeep ? ORIGIN_EFFECT : ORIGIN_EDIT;
    if (!dimensions->count && !is_built_in && is_resized_generator(diff, change))
        return ORIGIN_EDIT;
    if (has_source && !(change->aspects & ~RESIZED_ASPECTS) &&
        (change_has(change, ASPECT_SIZE) ||
         (change_has(change, ASPECT_LITERALS) && literals_follow_sizes(diff, change, dimensions))))
        return change->verdict == VERDICT_NEUTRAL ? ORIGIN_RESIZED : ORIGIN_EFFECT;
    bool is_other_operator = change_has(change, ASPECT_OPCODE) && !change->distributed;
    return !is_built_in && ((change->aspects & EDITED_ASPECTS) || is_other_operator)
               ? ORIGIN_EDIT
               : ORIGIN_EFFECT;
}

/* Within a verdict and an origin, the lower comes first. */
static int rank_of(const struct change *change) {
    bool only_size = change->aspects == ASPECT_BIT(ASPECT_SIZE);
    if (change->subject != SUBJECT_OPERATION && change->origin == ORIGIN_EDIT)
        return 0;
    if (change->distributed && !only_size)
        return change->loop_depth ? 1 : 2;
    if (change->subject == SUBJECT_MEMORY)
        return 3;
    if (change->subject != SUBJECT_OPERATION)
        return 6;
    return only_size ? 5 : 4;
}

static bool is_removed_by_edit(const struct change *change) {
    return change->origin == ORIGIN_EDIT && change->kind == CHANGE_REMOVED;
}

static int worst_first(const void *left, const void *right) {
    const struct change *a = left, *b = right;
    return FIRST_ORDER(
        ORDER(a->verdict, b->verdict), ORDER(work_added(b->growth), work_added(a->growth)),
        ORDER(a->origin, b->origin), ORDER(is_removed_by_edit(a), is_removed_by_edit(b)),
        ORDER(rank_of(a), rank_of(b)), ORDER(b->loop_depth, a->loop_depth),
        ORDER(b->bytes, a->bytes), ORDER(a->subject, b->subject), ORDER(a->new, b->new),
        ORDER(a->old, b->old), ORDER(a->aspects, b->aspects));
}

void rank_changes(struct plan_diff *diff) {
    struct map dimensions = resized_dimensions(diff);
    bool has_source = dimensions.count > 0;
    VEC_EACH (change, diff->changes)
        has_source |= is_resized_generator(diff, change);
    VEC_EACH (change, diff->changes)
        change->origin = origin_of(diff, change, &dimensions, has_source);
    if (dimensions.count)
        add_change(diff, SUBJECT_INPUTS, NO_INDEX, NO_INDEX, ASPECT_BIT(ASPECT_SIZE));
    VEC_SORT(diff->changes, worst_first);
}
