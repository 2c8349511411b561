#include "view/script/sweep_view.h"

static int leftmost_first(const void *left, const void *right) {
    return ORDER(((const struct plot_point *)left)->x, ((const struct plot_point *)right)->x);
}

static const char *label_of(struct arena *arena, const struct sweep *sweep,
                            const struct sweep_axis *axis, const struct sweep_point *point) {
    const char *value = describe_value_on(arena, sweep, axis, point);
    return axis->kind == SWEEP_SCALE && point->input_bytes > 0
               ? arena_format(arena, "%s (%s)", value, format_bytes(point->input_bytes).text)
               : value;
}

static struct plot_curve curve_from(struct arena *arena, const struct sweep *sweep,
                                    const struct sweep_axis *axis,
                                    const struct sweep_point *first) {
    struct plot_curve curve = {describe_settings_of(arena, sweep, first, axis)};
    uint32_t on_spark = 0;
    for (uint32_t step = 0; step < axis->values.count; step++) {
        const struct sweep_point *point = first + (size_t)step * axis->stride;
        if (!(point->seconds > 0) || !isfinite(point->seconds))
            continue;
        VEC_PUSH(arena, curve.points,
                 (struct plot_point){value_on(sweep, axis, point),
                                     label_of(arena, sweep, axis, point),
                                     {point->seconds, point->seconds, point->seconds}});
        on_spark += point->distributed > 0;
    }
    VEC_SORT(curve.points, leftmost_first);
    curve.note = !on_spark ? "all local"
                 : on_spark == curve.points.count
                     ? "on Spark"
                     : arena_format(arena, "%u of %u on Spark", on_spark, curve.points.count);
    return curve;
}

/* The points share their doubts, so whiskers would only hide how they differ. */
static const char *describe_doubt(struct arena *arena, const struct sweep *sweep) {
    double least = 1, most = 1;
    VEC_EACH (point, sweep->points) {
        least = point->seconds > 0 ? fmin(least, point->low_seconds / point->seconds) : least;
        most = point->seconds > 0 ? fmax(most, point->high_seconds / point->seconds) : most;
    }
    return arena_format(
        arena, "A run may take from %s times as long to %s.", format_decimal(least, 2).text,
        isfinite(most) ? arena_format(arena, "%s times", format_decimal(most, 1).text)
                       : "any longer");
}

const struct plot *sweep_plot(struct arena *arena, const struct sweep *sweep,
                              const struct sweep_axis *axis) {
    struct plot *plot = NEW_WITH(
        arena, struct plot, arena_format(arena, "%s: time by %s", sweep->name, axis_name(axis)),
        sweep_notes(arena, sweep), axis_name(axis), "forecast time");
    uint32_t drawn = 0;
    bool has_span = false;
    VEC_EACH (first, sweep->points) {
        if (step_on(sweep, axis, first) || plot->curves.count == MOST_CURVES)
            continue;
        struct plot_curve curve = curve_from(arena, sweep, axis, first);
        if (!curve.points.count)
            continue;
        VEC_PUSH(arena, plot->curves, curve);
        drawn += curve.points.count;
        has_span |= curve.points.items[0].x != VEC_LAST(curve.points).x;
    }
    VEC_PUSH(arena, plot->notes, describe_doubt(arena, sweep));
    if (drawn < sweep->points.count)
        VEC_PUSH(arena, plot->notes,
                 arena_format(arena, "%u of %u points run out of memory, or have no room here.",
                              sweep->points.count - drawn, sweep->points.count));
    return has_span ? plot : NULL;
}
