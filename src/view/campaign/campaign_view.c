/* The answer for many runs. */
#include "view/campaign/campaign_view.h"

#include "view/findings_view.h"

enum { GROUPS_SHOWN = 80, CAUSES_SHOWN = 5, MOST_GRID_COLUMNS = 8 };
enum { WIDEST_VALUE = 40, WIDEST_LINE = 100 };

static const char *keys_text(const struct grouping *grouping) {
    const char *text = grouping->axes.items[0].key;
    for (uint32_t axis = 1; axis < grouping->varying; axis++)
        text = arena_format(grouping->arena, "%s%s%s", text,
                            axis + 1 < grouping->varying ? ", " : " and ",
                            grouping->axes.items[axis].key);
    return text;
}

static void describe_headline(struct document *document, const struct grouping *grouping) {
    struct arena *arena = grouping->arena;
    uint32_t runs = grouping->campaign->trials.count, groups = grouping->groups.count;
    if (groups == runs && groups > 1 && grouping->varying == 1 && !grouping->axes.items[0].numbers)
        document_heading(document, 1, "%s runs side by side", format_count(runs).text);
    else if (groups > 1)
        document_heading(document, 1, "%s runs in %s groups, by %s", format_count(runs).text,
                         format_count(groups).text, keys_text(grouping));
    else
        document_heading(document, 1, "%s", format_counted(runs, "run").text);
    const char *shared = "";
    VEC_RANGE (axis, grouping->axes, grouping->varying, grouping->axes.count)
        shared = arena_format(arena, "%s%s%s=%s", shared, *shared ? ", " : "", axis->key,
                              *axis->values.items);
    if (*shared)
        document_text(document, TONE_QUIET, "All have %s.",
                      text_on_one_line(arena, shared, WIDEST_LINE));
}

static const char *value_text(const struct grouping *grouping, const char *value) {
    return *value ? text_on_one_line(grouping->arena, value, WIDEST_VALUE) : "-";
}

static struct column label_column(const struct axis *axis) {
    return (struct column){axis->key, axis->numbers ? COLUMN_NUMBER : COLUMN_TEXT};
}

static void add_time(struct table *table, double seconds, bool has_failed) {
    table_text(table, has_failed ? TONE_BAD : TONE_PLAIN,
               has_failed ? "failed" : time_text(seconds).text);
}

static void describe_grid(struct document *document, const struct grouping *grouping, bool all) {
    const struct axis *across = &grouping->axes.items[1];
    series_vec rows = series_along(grouping, 1);
    /* Where hardly a cell is filled, one label follows from the other. */
    if (across->values.count > MOST_GRID_COLUMNS || rows.count == grouping->groups.count ||
        (rows.count > GROUPS_SHOWN && !all))
        return;
    struct column columns[1 + MOST_GRID_COLUMNS] = {label_column(&grouping->axes.items[0])};
    for (uint32_t at = 0; at < across->values.count; at++)
        columns[1 + at] =
            (struct column){value_text(grouping, across->values.items[at]), COLUMN_NUMBER};
    document_heading(document, 2, "Median execution time, %s by %s", columns[0].title, across->key);
    struct table *table = table_begin(document, columns, 1 + across->values.count);
    VEC_EACH (row, rows) {
        table_line(table, 0, TONE_PLAIN, "%s",
                   value_text(grouping, group_value(grouping, row->items[0], 0)));
        uint32_t next = 0;
        VEC_EACH (group, *row) {
            while (next++ < (*group)->values[1])
                table_text(table, TONE_QUIET, "-");
            add_time(table, (*group)->median, (*group)->failed == (*group)->trials.count);
        }
        while (next++ < across->values.count)
            table_text(table, TONE_QUIET, "-");
    }
    table_finish(table);
}

static void add_slowest(struct table *table, const struct campaign *campaign, timed_names hitters) {
    const struct timed_name *slowest = slowest_instruction(hitters);
    if (slowest)
        table_cell(table, TONE_PLAIN, "%s  %s",
                   text_shorten(table->arena, campaign_text(campaign, slowest->name), WIDEST_VALUE),
                   time_text(slowest->seconds).text);
}

static void describe_groups(struct document *document, const struct grouping *grouping, bool all) {
    static const struct column figures[] = {{"runs", COLUMN_NUMBER},
                                            {"failed", COLUMN_NUMBER},
                                            {"median", COLUMN_NUMBER},
                                            {"CPU", COLUMN_NUMBER},
                                            {"spread", COLUMN_NUMBER},
                                            {NULL, COLUMN_BAR},
                                            {"slowest instruction", COLUMN_TEXT}};
    enum { CPU_COLUMN = 3 };
    double longest = 0;
    bool has_cpu = false;
    VEC_EACH (group, grouping->groups) {
        longest = fmax(longest, group->median);
        has_cpu |= group->figures[FIGURE_CPU] >= 0;
    }
    uint32_t labels = grouping->varying;
    VEC(struct column) columns = {0};
    for (uint32_t axis = 0; axis < labels; axis++)
        VEC_PUSH(grouping->arena, columns, label_column(&grouping->axes.items[axis]));
    for (size_t at = 0; at < COUNT_OF(figures); at++)
        if (has_cpu || at != CPU_COLUMN)
            VEC_PUSH(grouping->arena, columns, figures[at]);
    document_heading(document, 2, "Execution time");
    struct table *table = table_begin(document, columns.items, columns.count);
    uint32_t count = grouping->sorted.count, shown = all ? count : smaller(count, GROUPS_SHOWN);
    for (uint32_t at = 0; at < shown; at++) {
        const struct group *group = grouping->sorted.items[at];
        table_row(table, 0, 0);
        for (uint32_t axis = 0; axis < labels; axis++)
            table_text(table, TONE_PLAIN, value_text(grouping, group_value(grouping, group, axis)));
        table_text(table, TONE_PLAIN, format_count(group->trials.count).text);
        table_text(table, group->failed ? TONE_BAD : TONE_QUIET, format_count(group->failed).text);
        table_text(table, TONE_STRONG, time_text(group->median).text);
        if (has_cpu)
            table_text(table, TONE_PLAIN, time_text(group->figures[FIGURE_CPU]).text);
        table_text(table, TONE_PLAIN, spread_text(table->arena, group));
        table_bar(table, TONE_NOTE, count > 1 && longest > 0 ? group->median / longest : 0);
        add_slowest(table, grouping->campaign, group->hitters);
    }
    table_finish(table);
    document_more(document, count - shown, "group");
}

static const char *place_of_trial(struct arena *arena, const struct trial *trial, uint32_t line) {
    return line ? arena_format(arena, "%s:%u", trial->log, line) : trial->log;
}

/* Nothing says that runs without labels are repeats, so each is shown too. */
static void describe_trials(struct document *document, const struct campaign *campaign, bool all) {
    double longest = 0;
    VEC_EACH (trial, campaign->trials)
        longest = fmax(longest, trial->seconds);
    struct table *table = TABLE_BEGIN(document, {"run", COLUMN_TEXT}, {"execution", COLUMN_NUMBER},
                                      {NULL, COLUMN_BAR}, {"slowest instruction", COLUMN_TEXT});
    uint32_t count = campaign->trials.count, shown = all ? count : smaller(count, GROUPS_SHOWN);
    VEC_RANGE (trial, campaign->trials, 0, shown) {
        table_line(table, 0, TONE_PLAIN, "%s", trial_name(campaign, trial));
        add_time(table, trial->seconds, trial->failure);
        table_bar(table, TONE_NOTE, longest > 0 ? trial->seconds / longest : 0);
        add_slowest(table, campaign, trial->hitters);
    }
    table_finish(table);
    document_more(document, count - shown, "run");
}

/* Such names may tell sizes, which are no rivals. */
static bool compares_numbered_names(const struct grouping *grouping) {
    const struct axis *last =
        grouping->varying ? &grouping->axes.items[grouping->varying - 1] : NULL;
    if (!last || last->numbers || !text_equal(last->key, FILE_LABEL))
        return false;
    uint32_t numbered = 0;
    VEC_EACH (name, last->values)
        numbered += strpbrk(*name, "0123456789") != NULL;
    return numbered > 2;
}

static void describe_doubts(struct document *document, const struct grouping *grouping) {
    uint32_t mixed = 0;
    VEC_EACH (group, grouping->groups)
        mixed += group->is_mixed;
    if (mixed)
        document_text(document, TONE_NOTE,
                      "In %u group%s the runs spend their time on different instructions, and may "
                      "be no repeats.",
                      mixed, plural(mixed));
    if (mixed || (grouping->groups.count == 1 && !grouping->axes.count))
        document_text(document, TONE_QUIET,
                      "To tell runs apart, give --label, or print a line such as mode=spark before "
                      "each.");
    else if (compares_numbered_names(grouping))
        document_text(document, TONE_QUIET,
                      "The names are compared as rivals. If they hold sizes, say where, as in "
                      "--label 'n{rows}_{mode}_r{}.log'.");
    else if (grouping->varying > 2 && grouping->groups.count == grouping->campaign->trials.count)
        document_text(document, TONE_QUIET,
                      "No two runs have equal labels; --by names the ones that count.");
}

/* The runs that failed for one cause. */
struct failures {
    const struct trial *first;
    uint32_t runs;
};

static void describe_failures(struct document *document, const struct campaign *campaign,
                              bool all) {
    VEC(struct failures) causes = {0};
    struct map by_cause = {campaign->arena};
    uint32_t failed = 0;
    VEC_EACH (trial, campaign->trials) {
        if (!trial->failure)
            continue;
        uint32_t at = map_number(&by_cause, (uintptr_t)trial->failure);
        if (at == causes.count)
            VEC_PUSH(campaign->arena, causes, (struct failures){trial});
        causes.items[at].runs++;
        failed++;
    }
    if (failed)
        document_heading(document, 2, "%u failed run%s, in no median", failed, plural(failed));
    struct table *table = TABLE_BEGIN(document, {NULL, COLUMN_TEXT});
    uint32_t shown = all ? causes.count : smaller(causes.count, CAUSES_SHOWN);
    VEC_RANGE (cause, causes, 0, shown) {
        const char *location = place_of_trial(table->arena, cause->first, cause->first->line);
        table_line(table, 0, TONE_BAD, "%s", cause->first->failure);
        if (cause->runs > 1)
            table_line(table, 1, TONE_PLAIN, "%u runs, first %s", cause->runs, location);
        else
            table_line(table, 1, TONE_PLAIN, "%s", location);
    }
    table_finish(table);
    document_more(document, causes.count - shown, "cause");
}

void share_findings(struct campaign *campaign, uint32_t index, struct arena *scratch,
                    finding_vec findings) {
    struct trial *trial = &campaign->trials.items[index];
    VEC_EACH (finding, findings) {
        const struct finding_rule *rule = finding->rule;
        uint64_t bit = (uint64_t)1 << rule_index(rule);
        /* Failures have a list of their own. */
        if (trial->failure && !finding->model)
            continue;
        if (finding->model || rule == &small_data_on_spark_rule || rule == &spark_not_executed_rule)
            trial->plan_rules |= bit;
        if (!(campaign->rules & bit)) {
            const char *message = campaign_keep(campaign, finding_message(scratch, finding));
            VEC_PUSH(campaign->arena, campaign->findings,
                     (struct shared_finding){rule, index, finding->line, message});
        }
        campaign->rules |= bit;
        trial->rules |= bit;
    }
}

static void describe_shared_findings(struct document *document, const struct campaign *campaign) {
    if (campaign->findings.count)
        document_heading(document, 2, "Findings");
    struct table *table = TABLE_BEGIN(document, {NULL, COLUMN_TEXT});
    for (size_t at = 0; at < finding_rule_count; at++) {
        const struct finding_rule *rule = finding_rules[at];
        if (!(campaign->rules >> at & 1))
            continue;
        const struct shared_finding *shared = campaign->findings.items;
        while (shared->rule != rule)
            shared++;
        const struct trial *first = &campaign->trials.items[shared->first_trial];
        table_line(table, 0, rule_warns(rule) ? TONE_BAD : TONE_NOTE, "%s %s, in %u of %u runs: %s",
                   severity_name(rule), rule->id, runs_with(campaign, rule), campaign->trials.count,
                   rule->title);
        table_line(table, 1, TONE_PLAIN, "%s: %s",
                   place_of_trial(table->arena, first, shared->line), shared->message);
        table_line(table, 1, TONE_GOOD, "→ %s", rule->advice);
    }
    table_finish(table);
}

static void describe_plots(struct document *document, const struct grouping *grouping, bool all) {
    const struct plot *plots[] = {plot_curves(grouping), plot_bars(grouping, all)};
    if (plots[0] || plots[1])
        document_heading(document, 2, "Plots");
    for (size_t at = 0; at < COUNT_OF(plots); at++)
        if (plots[at])
            document_plot(document, plots[at]);
}

void describe_campaign(struct document *document, const struct grouping *grouping, bool all) {
    describe_headline(document, grouping);
    if (!grouping->campaign->is_planned)
        describe_doubts(document, grouping);
    if (document_shows_plots(document))
        describe_plots(document, grouping, all);
    if (grouping->varying == 1 && grouping->groups.count <= MOST_SIDE_BY_SIDE &&
        !grouping->axes.items[0].numbers) {
        describe_side_by_side(document, grouping, all);
    } else {
        if (grouping->varying == 2)
            describe_grid(document, grouping, all);
        describe_groups(document, grouping, all);
        uint32_t alike = grouping->varying ? 0 : grouping->campaign->trials.count;
        if (alike > 1 && alike <= MOST_SIDE_BY_SIDE && grouping->campaign->files == 1)
            describe_side_by_side(document, group_singly(grouping->campaign), all);
        else if (alike > 1)
            describe_trials(document, grouping->campaign, all);
        describe_curves(document, grouping, all);
        describe_contrasts(document, grouping, all);
    }
    describe_failures(document, grouping->campaign, all);
    describe_shared_findings(document, grouping->campaign);
}
