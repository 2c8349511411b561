#include "judge/campaign/groups.h"

/* A cause makes up this much of the difference in time, or is a count that changed by half. */
#define LEAST_SHARE 0.1
#define LEAST_FACTOR 1.5

enum { MOST_INSTRUCTIONS = 3, MOST_COUNTERS = 3 };

const struct compared_figure compared_figures[] = {
    {"elapsed", FIGURE_ELAPSED, UNIT_SECONDS, true},
    {"compilation", FIGURE_COMPILATION, UNIT_SECONDS, true},
    {"execution", FIGURE_EXECUTION, UNIT_SECONDS, true},
    {"CPU time", FIGURE_CPU, UNIT_SECONDS, true},
    {"saved by reuse, claimed", FIGURE_REUSE_SAVED, UNIT_SECONDS, true},
    {"lineage cache hits", FIGURE_REUSE_HITS_MEMORY, UNIT_NUMBER},
    {"Spark instructions executed", FIGURE_SPARK_EXECUTED, UNIT_NUMBER},
    {"evictions to disk", FIGURE_WRITES_DISK, UNIT_NUMBER},
    {"Spark start-up", FIGURE_SPARK_START, UNIT_SECONDS},
    {"collecting from Spark", FIGURE_SPARK_COLLECT, UNIT_SECONDS},
    {"Spark broadcasts", FIGURE_SPARK_BROADCAST, UNIT_SECONDS},
    {"recompiling blocks", FIGURE_BLOCK_RECOMPILATION, UNIT_SECONDS},
    {"garbage collection", FIGURE_GC, UNIT_SECONDS},
    {"waiting for inputs", FIGURE_CACHE_ACQUIRE, UNIT_SECONDS},
    {"writing files", FIGURE_CACHE_EXPORT, UNIT_SECONDS},
    {"blocks recompiled", FIGURE_RECOMPILED_BLOCKS, UNIT_NUMBER},
    {"reads from memory", FIGURE_HITS_MEMORY, UNIT_NUMBER},
    {0},
};

static double growth(const struct cause *cause) {
    return fmax(cause->after, 0) - fmax(cause->before, 0);
}

static int weightiest_first(const void *left, const void *right) {
    const struct cause *a = left, *b = right;
    return FIRST_ORDER(ORDER(fabs(growth(b)), fabs(growth(a))), strcmp(a->name, b->name));
}

static bool explains_time(const struct contrast *contrast, const struct cause *cause) {
    return growth(cause) / (contrast->other->median - contrast->base->median) >= LEAST_SHARE;
}

static void find_instructions(const struct grouping *grouping, struct contrast *contrast) {
    const struct group *both[] = {contrast->base, contrast->other};
    if (!contrast->base->hitters.count || !contrast->other->hitters.count)
        return;
    aligned_hitters hitters = align_hitters(grouping->arena, both, 2);
    VEC_EACH (hitter, hitters) {
        struct cause cause = {campaign_text(grouping->campaign, hitter->longest.name),
                              true,
                              UNIT_SECONDS,
                              .before = hitter->seconds[0],
                              hitter->seconds[1],
                              hitter->calls[0],
                              hitter->calls[1]};
        if (!hitter->longest.is_inclusive && explains_time(contrast, &cause))
            VEC_PUSH(grouping->arena, contrast->causes, cause);
    }
    VEC_SORT(contrast->causes, weightiest_first);
    contrast->causes.count = smaller(contrast->causes.count, MOST_INSTRUCTIONS);
}

static void find_counters(const struct grouping *grouping, struct contrast *contrast) {
    const struct group *base = contrast->base, *other = contrast->other;
    /* SystemDS leaves out the counters of what it did not use; a paste may leave out any. */
    bool are_whole = base->figures[FIGURE_GC] >= 0 && other->figures[FIGURE_GC] >= 0;
    uint32_t most = contrast->causes.count + MOST_COUNTERS;
    for (const struct compared_figure *figure = compared_figures; figure->name; figure++) {
        double before = base->figures[figure->figure], after = other->figures[figure->figure];
        if (figure->is_total || (!are_whole && fmin(before, after) < 0) ||
            contrast->causes.count == most)
            continue;
        struct cause cause = {figure->name,   false,          figure->unit,  fmax(before, 0),
                              fmax(after, 0), UNKNOWN_AMOUNT, UNKNOWN_AMOUNT};
        if (figure->unit == UNIT_SECONDS
                ? explains_time(contrast, &cause)
                : fmax(before, after) > LEAST_FACTOR * fmin(cause.before, cause.after))
            VEC_PUSH(grouping->arena, contrast->causes, cause);
    }
}

struct contrast contrast_groups(const struct grouping *grouping, const struct group *base,
                                const struct group *other) {
    struct contrast contrast = {base,           other,          CONTRAST_NO_TIMES,
                                UNKNOWN_AMOUNT, UNKNOWN_AMOUNT, UNKNOWN_AMOUNT};
    if (!base || !other || !base->times.count || !other->times.count)
        return contrast;
    contrast.speedup = fmax(base->median, SHORTEST_TIME) / fmax(other->median, SHORTEST_TIME);
    contrast.p = contrast.corrected_p = rank_test(grouping->arena, base->times, other->times);
    contrast.verdict = contrast.p < 0               ? CONTRAST_TOO_FEW
                       : contrast.p <= SIGNIFICANCE ? CONTRAST_CLEAR
                                                    : CONTRAST_NOISE;
    if (contrast.verdict != CONTRAST_NOISE && base->median != other->median) {
        find_instructions(grouping, &contrast);
        find_counters(grouping, &contrast);
    }
    return contrast;
}

static int surest_first(const void *left, const void *right) {
    return ORDER((*(struct contrast *const *)left)->corrected_p,
                 (*(struct contrast *const *)right)->corrected_p);
}

/* Four runs of each never get below p = 0.029 by their ranks, however slow the new ones are. Where
 * the ranks cannot reach the family's level, the sizes of the times must. */
static double p_in_family(const struct contrast *contrast, uint32_t tests) {
    sample a = contrast->base->times, b = contrast->other->times;
    return ranks_can_reach(a.count, b.count, SIGNIFICANCE / tests) ? contrast->p : log_t_test(a, b);
}

void correct_for_many(struct arena *arena, contrast_vec family) {
    VEC(struct contrast *) tested = {0};
    VEC_EACH (contrast, family)
        if (contrast->verdict != CONTRAST_NO_TIMES &&
            smaller(contrast->base->times.count, contrast->other->times.count) >= 2)
            VEC_PUSH(arena, tested, contrast);
    if (tested.count < 2)
        return;
    VEC_EACH (contrast, tested)
        (*contrast)->corrected_p = p_in_family(*contrast, tested.count);
    VEC_SORT(tested, surest_first);
    double highest = 0;
    for (uint32_t at = 0; at < tested.count; at++) {
        struct contrast *contrast = tested.items[at];
        highest = fmax(highest, fmin(1, contrast->corrected_p * (tested.count - at)));
        contrast->corrected_p = fmax(highest, contrast->p);
        contrast->tests = tested.count;
        if (highest > SIGNIFICANCE) {
            contrast->verdict = CONTRAST_NOISE;
            contrast->causes.count = 0;
        }
    }
}

contrast_vec find_contrasts(const struct grouping *grouping) {
    contrast_vec contrasts = {0};
    if (!grouping->varying)
        return contrasts;
    series_vec all = series_along(grouping, grouping->varying - 1);
    VEC_EACH (series, all) {
        const struct group *base = NULL;
        VEC_EACH (group, *series) {
            if (base && (*group)->times.count)
                VEC_PUSH(grouping->arena, contrasts, contrast_groups(grouping, base, *group));
            else if ((*group)->times.count)
                base = *group;
        }
    }
    correct_for_many(grouping->arena, contrasts);
    return contrasts;
}

static double setting(const struct grouping *grouping, uint32_t axis, const struct group *group) {
    return grouping->axes.items[axis].numbers[group->values[axis]];
}

static double fit_exponent(const struct grouping *grouping, const struct curve *curve,
                           uint32_t first) {
    double count = curve->points.count - first, x_sum = 0, y_sum = 0, xx_sum = 0, xy_sum = 0;
    VEC_RANGE (point, curve->points, first, curve->points.count) {
        double x = log(setting(grouping, curve->axis, *point)), y = log((*point)->median);
        x_sum += x;
        y_sum += y;
        xx_sum += x * x;
        xy_sum += x * y;
    }
    return (count * xy_sum - x_sum * y_sum) / (count * xx_sum - x_sum * x_sum);
}

curve_vec find_curves(const struct grouping *grouping, uint32_t axis) {
    curve_vec curves = {0};
    if (!grouping->axes.items[axis].numbers)
        return curves;
    series_vec all = series_along(grouping, axis);
    VEC_EACH (series, all) {
        struct curve curve = {axis};
        double last = 0;
        VEC_EACH (group, *series) {
            if ((*group)->median <= 0 || setting(grouping, axis, *group) <= last)
                continue;
            last = setting(grouping, axis, *group);
            VEC_PUSH(grouping->arena, curve.points, *group);
        }
        if (curve.points.count < 2)
            continue;
        curve.exponent = fit_exponent(grouping, &curve, 0);
        curve.last_exponent = fit_exponent(grouping, &curve, curve.points.count - 2);
        VEC_PUSH(grouping->arena, curves, curve);
    }
    return curves;
}

double curve_efficiency(const struct grouping *grouping, const struct curve *curve,
                        const struct group *point) {
    const struct group *first = curve->points.items[0];
    return first->median / point->median * setting(grouping, curve->axis, first) /
           setting(grouping, curve->axis, point);
}
