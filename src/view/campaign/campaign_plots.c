/* A campaign's curves, and where the time of its groups went. */
#include "view/campaign/campaign_view.h"

enum { BARS_SHOWN = 40 };

/* An instruction gets a colour if it takes this much of some bar. */
#define LEAST_PART 0.03

static struct plot_range range_of(const struct group *group) {
    if (!group->times.count)
        return (struct plot_range){0, UNKNOWN_AMOUNT, 0};
    return (struct plot_range){group->times.items[0], group->median, VEC_LAST(group->times)};
}

static struct plot *plot_create(const struct grouping *grouping, const char *title) {
    struct arena *arena = grouping->arena;
    struct plot *plot = NEW_WITH(arena, struct plot, title, .time_title = "execution time");
    uint32_t fewest = NO_INDEX, most = 0, failed = 0;
    VEC_EACH (group, grouping->groups) {
        fewest = group->times.count ? smaller(fewest, group->times.count) : fewest;
        most = group->times.count > most ? group->times.count : most;
        failed += group->failed;
    }
    const char *runs =
        most == 1
            ? "One run each, so the spread is unknown."
            : arena_format(arena, "Medians of %s%u runs; whiskers span the fastest and slowest.",
                           fewest < most ? arena_format(arena, "%u to ", fewest) : "", most);
    VEC_PUSH(arena, plot->notes,
             failed ? arena_format(arena, "%s %u failed run%s left out.", runs, failed,
                                   failed == 1 ? " is" : "s are")
                    : runs);
    return plot;
}

static struct plot_curve curve_of(const struct grouping *grouping, const struct curve *curve) {
    struct arena *arena = grouping->arena;
    const struct axis *axis = &grouping->axes.items[curve->axis];
    const struct group *last = VEC_LAST(curve->points);
    struct plot_curve result = {group_name(grouping, last, curve->axis),
                                .has_ideal = axis->is_parallel};
    result.note =
        axis->is_parallel
            ? arena_format(arena, "%s efficient at %s",
                           format_percent(curve_efficiency(grouping, curve, last)).text,
                           text_shorten(arena, group_value(grouping, last, curve->axis), 8))
            : arena_format(arena, "exponent %s", format_decimal(curve->exponent, 2).text);
    VEC_EACH (point, curve->points) {
        uint32_t value = (*point)->values[curve->axis];
        struct plot_point plotted = {axis->numbers[value], axis->values.items[value],
                                     range_of(*point)};
        VEC_PUSH(arena, result.points, plotted);
    }
    return result;
}

struct plot *plot_curves(const struct grouping *grouping) {
    struct arena *arena = grouping->arena;
    curve_vec curves = {0};
    for (uint32_t axis = 0; axis < grouping->varying && !curves.count; axis++)
        curves = find_curves(grouping, axis);
    if (!curves.count)
        return NULL;
    const char *key = grouping->axes.items[curves.items[0].axis].key;
    struct plot *plot = plot_create(grouping, arena_format(arena, "Execution time by %s", key));
    plot->x_title = key;
    uint32_t on_curves = 0, timed = 0;
    VEC_RANGE (curve, curves, 0, smaller(curves.count, MOST_CURVES)) {
        VEC_PUSH(arena, plot->curves, curve_of(grouping, curve));
        on_curves += curve->points.count;
    }
    VEC_EACH (group, grouping->groups)
        timed += group->times.count > 0;
    if (on_curves < timed)
        VEC_PUSH(arena, plot->notes,
                 arena_format(arena,
                              "%u of %u groups are on no curve here; --view bars shows them.",
                              timed - on_curves, timed));
    return plot;
}

/* Threads' times can add up to more than the wall time, and are then shares of it. */
static double wall_factor(const struct group *group) {
    double sum = 0;
    VEC_EACH (hitter, group->hitters)
        sum += hitter->is_inclusive ? 0 : hitter->seconds;
    return sum > group->median ? fmax(group->median, 0) / sum : 1;
}

/* Those that would cover the most of the picture. */
static timed_names choose_parts(struct arena *arena, group_vec groups) {
    timed_names parts = {0};
    struct map by_name = {arena};
    VEC_EACH (group, groups) {
        double factor = wall_factor(*group);
        VEC_EACH (hitter, (*group)->hitters) {
            if (hitter->is_inclusive ||
                hitter->seconds * factor <= LEAST_PART * fabs((*group)->median))
                continue;
            uint32_t at = map_number(&by_name, hitter->name);
            if (at == parts.count)
                VEC_PUSH(arena, parts, (struct timed_name){hitter->name});
            parts.items[at].seconds += hitter->seconds * factor;
        }
    }
    VEC_SORT(parts, slowest_name_first);
    parts.count = smaller(parts.count, MOST_PARTS);
    return parts;
}

static struct plot_bar bar_of(const struct grouping *grouping, const struct group *group,
                              timed_names parts) {
    struct arena *arena = grouping->arena;
    struct plot_bar bar = {group_name(grouping, group, NO_INDEX),
                           arena_copy_text(arena, time_text(group->median).text), range_of(group),
                           NEW_ARRAY(arena, double, parts.count + 1)};
    if (group->failed)
        bar.note = group->times.count
                       ? arena_format(arena, "%s, %u failed", bar.note, group->failed)
                       : "failed";
    for (uint32_t at = 0; at < parts.count; at++) {
        const struct timed_name *hitter = find_timed_name(group->hitters, parts.items[at].name);
        bar.parts[at] = hitter ? hitter->seconds * wall_factor(group) : 0;
    }
    return bar;
}

struct plot *plot_bars(const struct grouping *grouping, bool all) {
    struct arena *arena = grouping->arena;
    group_vec groups = grouping->sorted;
    groups.count = all ? groups.count : smaller(groups.count, BARS_SHOWN);
    bool has_times = false, is_scaled = false;
    VEC_EACH (group, groups) {
        has_times |= (*group)->times.count > 0;
        is_scaled |= (*group)->times.count && wall_factor(*group) < 0.95;
    }
    if (!has_times)
        return NULL;
    struct plot *plot = plot_create(grouping, "Where the time went");
    timed_names parts = choose_parts(arena, groups);
    VEC_EACH (part, parts)
        VEC_PUSH(arena, plot->parts, campaign_text(grouping->campaign, part->name));
    VEC_EACH (group, groups) {
        VEC_PUSH(arena, plot->bars, bar_of(grouping, *group, parts));
        VEC_LAST(plot->bars).starts_set = grouping->varying > 1 && group > groups.items &&
                                          group[-1]->values[0] != group[0]->values[0];
    }
    if (is_scaled)
        VEC_PUSH(
            arena, plot->notes,
            "Where the instructions' times pass the wall time, as with threads, they are scaled "
            "to fit it.");
    if (groups.count < grouping->sorted.count)
        VEC_PUSH(arena, plot->notes,
                 describe_more(arena, grouping->sorted.count - groups.count, "group"));
    return plot;
}
