#include "analysis/diff/ranking.h"

#include "analysis/diff/growth.h"
#include "base/text.h"
#include "base/units.h"
#include "systemds/names.h"

#define EDITED_ASPECTS                                                                             \
    (ASPECT_BIT(ASPECT_LITERALS) | ASPECT_BIT(ASPECT_INPUTS) | ASPECT_BIT(ASPECT_PLACE) |          \
     ASPECT_BIT(ASPECT_NAME))
#define RESIZED_ASPECTS                                                                            \
    (ASPECT_BIT(ASPECT_SIZE) | ASPECT_BIT(ASPECT_LITERALS) | ASPECT_BIT(ASPECT_OPTIONS))

static bool is_resized_source(const struct plan_diff *diff, const struct change *change,
                              bool generated) {
    if (change->subject != SUBJECT_OPERATION || !change_has(change, ASPECT_SIZE))
        return false;
    const struct operation *op = &diff->new.model->plan->ops.items[change->new];
    return generated ? op_class_of(op) == OP_GENERATE : op_opens_file(diff->new.model->plan, op);
}

/* From each old dimension of the resized files to a change that has it. */
static struct map resized_dimensions(struct arena *arena, const struct plan_diff *diff) {
    struct map dimensions = {.arena = arena};
    VEC_EACH (change, diff->changes) {
        if (!is_resized_source(diff, change, false))
            continue;
        const struct shape *was =
            op_shape(diff->old.model->plan, &diff->old.model->plan->ops.items[change->old]);
        const struct shape *is =
            op_shape(diff->new.model->plan, &diff->new.model->plan->ops.items[change->new]);
        map_put(&dimensions, map_pair((uint32_t)was->rows, (uint32_t)is->rows), 0);
        map_put(&dimensions, map_pair((uint32_t)was->cols, (uint32_t)is->cols), 0);
    }
    return dimensions;
}

/* The compiler puts numbers in place of nrow(X) and ncol(X). */
static bool literals_follow_sizes(const struct plan_diff *diff, const struct change *change,
                                  const struct map *dimensions) {
    const struct plan *old = diff->old.model->plan, *new = diff->new.model->plan;
    const struct operation *before = &old->ops.items[change->old];
    const struct operation *after = &new->ops.items[change->new];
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
    const struct plan *plan = model_plan(side_of(diff, change)->model);
    const struct operation *op = &plan->ops.items[index_of(change)];
    const char *function = plan_text(plan, plan->functions.items[op_block(plan, op)->function].key);
    bool is_built_in = key_is_builtin(function);
    if (change->kind != CHANGE_CHANGED)
        return is_built_in || op_is_bookkeeping(op) || op_class_of(op) == OP_CACHE ||
                       op_class_of(op) == OP_REBLOCK
                   ? ORIGIN_EFFECT
                   : ORIGIN_EDIT;
    if (!dimensions->count && !is_built_in && is_resized_source(diff, change, true))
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

static double weight_of(const struct change *change) {
    return change->growth ? change->growth->after - change->growth->before : 0;
}

static int worst_first(const void *left, const void *right) {
    const struct change *a = left, *b = right;
    if (a->verdict != b->verdict)
        return ORDER(a->verdict, b->verdict);
    if (weight_of(a) != weight_of(b))
        return ORDER(weight_of(b), weight_of(a));
    if (a->origin != b->origin)
        return ORDER(a->origin, b->origin);
    if (a->origin == ORIGIN_EDIT && (a->kind == CHANGE_REMOVED) != (b->kind == CHANGE_REMOVED))
        return a->kind == CHANGE_REMOVED ? 1 : -1;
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

void rank_changes(struct arena *arena, struct plan_diff *diff) {
    struct map dimensions = resized_dimensions(arena, diff);
    bool has_source = dimensions.count > 0;
    VEC_EACH (change, diff->changes)
        has_source |= is_resized_source(diff, change, true);
    VEC_EACH (change, diff->changes)
        change->origin = origin_of(diff, change, &dimensions, has_source);
    if (dimensions.count)
        VEC_PUSH(arena, diff->changes,
                 (struct change){CHANGE_CHANGED, SUBJECT_INPUTS, NO_INDEX, NO_INDEX,
                                 ASPECT_BIT(ASPECT_SIZE), VERDICT_NEUTRAL, .bytes = UNKNOWN});
    VEC_SORT(diff->changes, worst_first);
}
