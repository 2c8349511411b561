/* A few groups of runs, each in a column. */
#include "view/campaign/campaign_view.h"

enum { HITTERS_SHOWN = 10, WIDEST_NAME = 28 };

/* A timer that stays below this share of the execution is left out. */
#define SMALLEST_SHOWN 0.01

static void add_counts(struct table *table, group_vec groups) {
    bool has_repeats = false, has_failures = false;
    VEC_EACH (group, groups) {
        has_repeats |= (*group)->trials.count > 1;
        has_failures |= (*group)->failed > 0;
    }
    if (!has_repeats && !has_failures)
        return;
    table_line(table, 0, TONE_PLAIN, has_repeats ? "runs" : "outcome");
    VEC_EACH (at, groups) {
        const struct group *group = *at;
        if (!has_repeats)
            table_text(table, group->failed ? TONE_BAD : TONE_PLAIN,
                       group->failed ? "failed" : "no error");
        else if (group->failed)
            table_cell(table, TONE_BAD, "%u, %u failed", group->trials.count, group->failed);
        else
            table_cell(table, TONE_PLAIN, "%u", group->trials.count);
    }
}

/* Where each column is one file, and its title does not say which. */
static void add_logs(struct table *table, const struct grouping *grouping) {
    const struct campaign *campaign = grouping->campaign;
    if (!grouping->axes.items[0].is_printed || campaign->files != grouping->groups.count ||
        campaign->files != campaign->trials.count)
        return;
    table_line(table, 0, TONE_QUIET, "log");
    VEC_EACH (group, grouping->sorted)
        table_text(table, TONE_QUIET, campaign->trials.items[(*group)->trials.items[0]].log);
}

static void add_spreads(struct table *table, group_vec groups) {
    bool has_spread = false;
    VEC_EACH (group, groups)
        has_spread |= (*group)->times.count > 1;
    if (!has_spread)
        return;
    table_line(table, 1, TONE_QUIET, "spread");
    VEC_EACH (group, groups)
        table_text(table, TONE_QUIET, spread_text(table->arena, *group));
}

static void add_savings(struct table *table, group_vec groups) {
    double first = groups.items[0]->median;
    table_line(table, 0, TONE_PLAIN, "saved, seen");
    VEC_EACH (group, groups) {
        double own = (*group)->median;
        if (group == groups.items || first < 0 || own < 0)
            table_text(table, TONE_QUIET, "-");
        else
            table_cell(table, TONE_PLAIN, "%s%s", own > first ? "-" : "",
                       time_text(fabs(first - own)).text);
    }
}

static void add_figure(struct table *table, group_vec groups, const struct compared_figure *figure,
                       bool all) {
    bool matters = false;
    double first = groups.items[0]->figures[figure->figure];
    VEC_EACH (group, groups) {
        double own = (*group)->figures[figure->figure];
        bool stands_out =
            figure->unit == UNIT_SECONDS ? own >= SMALLEST_SHOWN * (*group)->median : own != first;
        matters |= (own > 0 && (all || figure->is_total)) ||
                   (stands_out && fmax(own, first) > 0 && own >= 0);
    }
    if (!matters)
        return;
    if (figure->figure == FIGURE_REUSE_SAVED)
        add_savings(table, groups);
    table_line(table, 0, TONE_PLAIN, "%s", figure->name);
    VEC_EACH (group, groups)
        table_text(table, TONE_PLAIN,
                   amount_text((*group)->figures[figure->figure], figure->unit).text);
    if (figure->figure == FIGURE_EXECUTION)
        add_spreads(table, groups);
}

static void add_hitter(struct table *table, const struct grouping *grouping,
                       const struct aligned_hitter *hitter) {
    const char *name = campaign_text(grouping->campaign, hitter->longest.name);
    table_line(table, 0, TONE_PLAIN, "%s%s", text_shorten(table->arena, name, WIDEST_NAME),
               hitter->longest.is_inclusive ? "()" : "");
    for (uint32_t at = 0; at < grouping->sorted.count; at++) {
        bool differs = hitter->seconds[0] >= 0 && hitter->calls[at] != hitter->calls[0];
        table_text(table, TONE_PLAIN, time_text(hitter->seconds[at]).text);
        table_text(table, differs && hitter->seconds[at] >= 0 ? TONE_NOTE : TONE_QUIET,
                   amount_text(hitter->calls[at], UNIT_NUMBER).text);
    }
}

static void describe_hitters(struct document *document, const struct grouping *grouping,
                             const struct column *names, bool all) {
    struct column columns[1 + 2 * MOST_SIDE_BY_SIDE] = {{NULL, COLUMN_CODE}};
    group_vec groups = grouping->sorted;
    aligned_hitters hitters = align_hitters(grouping->arena, groups.items, groups.count);
    if (!hitters.count)
        return;
    VEC_SORT(hitters, slowest_name_first);
    for (uint32_t at = 0; at < groups.count; at++) {
        columns[1 + 2 * at] = names[at];
        columns[2 + 2 * at] = (struct column){"calls", COLUMN_NUMBER};
    }
    document_heading(document, 2, "Heavy hitters");
    struct table *table = table_begin(document, columns, 1 + 2 * groups.count);
    VEC_RANGE (hitter, hitters, 0, all ? hitters.count : smaller(hitters.count, HITTERS_SHOWN))
        add_hitter(table, grouping, hitter);
    table_finish(table);
    document_text(document, TONE_QUIET,
                  "A function() includes what it calls; - is not in that run's table.");
}

void describe_side_by_side(struct document *document, const struct grouping *grouping, bool all) {
    struct column columns[1 + MOST_SIDE_BY_SIDE] = {{NULL, COLUMN_TEXT}};
    group_vec groups = grouping->sorted;
    for (uint32_t at = 0; at < groups.count; at++)
        columns[1 + at] =
            (struct column){group_name(grouping, groups.items[at], NO_INDEX), COLUMN_NUMBER};
    struct table *table = table_begin(document, columns, 1 + groups.count);
    add_logs(table, grouping);
    add_counts(table, groups);
    for (const struct compared_figure *figure = compared_figures; figure->name; figure++)
        add_figure(table, groups, figure, all);
    table_finish(table);
    describe_contrasts(document, grouping, all);
    describe_hitters(document, grouping, columns + 1, all);
}
