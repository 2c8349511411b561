/* Several runs side by side. */
#include <math.h>

#include "base/map.h"
#include "base/text.h"
#include "view/run/run_profile.h"
#include "view/run/statistics_view.h"

enum { MOST_COLUMNS = 5, HITTERS_SHOWN = 10, WIDEST_NAME = 28 };

struct comparison {
    struct document *document;
    const struct run_profile *profiles;
    uint32_t count;
};

static const struct compared_figure {
    const char *name;
    enum figure figure;
    enum unit unit;
} compared_figures[] = {
    {"elapsed", FIGURE_ELAPSED, UNIT_SECONDS},
    {"compilation", FIGURE_COMPILATION, UNIT_SECONDS},
    {"execution", FIGURE_EXECUTION, UNIT_SECONDS},
    {"saved by reuse, claimed", FIGURE_REUSE_SAVED, UNIT_SECONDS},
    {"lineage cache hits", FIGURE_REUSE_HITS_MEMORY, UNIT_NUMBER},
    {"Spark instructions executed", FIGURE_SPARK_EXECUTED, UNIT_NUMBER},
    {"collecting from Spark", FIGURE_SPARK_COLLECT, UNIT_SECONDS},
    {"recompiling blocks", FIGURE_BLOCK_RECOMPILATION, UNIT_SECONDS},
    {"evictions to disk", FIGURE_WRITES_DISK, UNIT_NUMBER},
    {"garbage collection", FIGURE_GC, UNIT_SECONDS},
};

/* One decimal more than elsewhere for long times, so that differences add up. */
static const char *amount_text(struct arena *arena, double amount, enum unit unit) {
    if (amount < 0)
        return "-";
    if (unit == UNIT_SECONDS && amount >= 10)
        return arena_format(arena, "%s s", format_decimal(amount, 1).text);
    return arena_format(arena, "%s", describe_amount(amount, unit).text);
}

/* Negative where the times of the two cannot be compared. */
static double comparable_execution(const struct comparison *comparison, uint32_t at) {
    const struct run *run = comparison->profiles[at].run;
    double execution = run_figure(run, FIGURE_EXECUTION);
    return run->error || execution <= 0 ? UNKNOWN_AMOUNT : execution;
}

static void add_gain(struct table *table, const struct comparison *comparison, uint32_t at,
                     bool as_ratio) {
    double first = comparable_execution(comparison, 0), own = comparable_execution(comparison, at);
    enum tone tone = own < 0.95 * first ? TONE_GOOD : own > 1.05 * first ? TONE_BAD : TONE_PLAIN;
    if (!at || first < 0 || own < 0)
        table_text(table, TONE_QUIET, "-");
    else if (as_ratio)
        table_cell(table, tone, "%s× %s", format_decimal(fmax(first / own, own / first), 2).text,
                   own <= first ? "faster" : "slower");
    else
        table_cell(table, tone, "%s%s", own > first ? "-" : "",
                   amount_text(table->arena, fabs(first - own), UNIT_SECONDS));
}

static void add_gains(struct table *table, const struct comparison *comparison) {
    for (int as_ratio = 1; comparable_execution(comparison, 0) > 0 && as_ratio >= 0; as_ratio--) {
        table_row(table, 0, 0);
        table_text(table, TONE_PLAIN, as_ratio ? "against the first" : "saved, seen");
        for (uint32_t at = 0; at < comparison->count; at++)
            add_gain(table, comparison, at, as_ratio);
    }
}

static void add_figure(struct table *table, const struct comparison *comparison,
                       const struct compared_figure *compared) {
    double most = 0;
    for (uint32_t at = 0; at < comparison->count; at++)
        most = fmax(most, run_figure(comparison->profiles[at].run, compared->figure));
    if (most == 0)
        return;
    table_row(table, 0, 0);
    table_text(table, TONE_PLAIN, compared->name);
    for (uint32_t at = 0; at < comparison->count; at++)
        table_text(table, TONE_PLAIN,
                   amount_text(table->arena,
                               run_figure(comparison->profiles[at].run, compared->figure),
                               compared->unit));
}

static void add_outcomes(struct table *table, const struct comparison *comparison) {
    bool any_failed = false;
    for (uint32_t at = 0; at < comparison->count; at++)
        any_failed |= comparison->profiles[at].run->error != NULL;
    if (!any_failed)
        return;
    table_row(table, 0, 0);
    table_text(table, TONE_PLAIN, "outcome");
    for (uint32_t at = 0; at < comparison->count; at++) {
        bool failed = comparison->profiles[at].run->error;
        table_text(table, failed ? TONE_BAD : TONE_PLAIN, failed ? "failed" : "no error");
    }
}

/* A heavy hitter across the runs. Rows that differ only in their script lines are added up. */
struct shared_hitter {
    const char *name;
    bool is_inclusive;
    double longest;
    double seconds[MOST_COLUMNS], calls[MOST_COLUMNS];
    bool is_listed[MOST_COLUMNS];
};

typedef VEC(struct shared_hitter) shared_vec;

static int longest_first(const void *left, const void *right) {
    const struct shared_hitter *a = left, *b = right;
    return a->longest != b->longest ? ORDER(b->longest, a->longest) : strcmp(a->name, b->name);
}

static shared_vec share_hitters(struct arena *arena, const struct comparison *comparison) {
    shared_vec shared = {0};
    struct map by_name = {.arena = arena};
    struct symbols names;
    symbols_init(&names, arena);
    for (uint32_t at = 0; at < comparison->count; at++) {
        VEC_EACH (hitter, comparison->profiles[at].hitters->all) {
            symbol name = symbols_add(&names, hitter->name);
            uint32_t index = map_get(&by_name, name);
            if (index >= shared.count) {
                index = shared.count;
                map_put(&by_name, name, index);
                VEC_PUSH(arena, shared, (struct shared_hitter){.name = hitter->name});
            }
            struct shared_hitter *row = &shared.items[index];
            row->is_inclusive |= hitter->is_inclusive;
            row->is_listed[at] = true;
            row->seconds[at] += hitter->seconds;
            row->calls[at] += hitter->count < 0 ? NAN : (double)hitter->count;
            row->longest = fmax(row->longest, row->seconds[at]);
        }
    }
    VEC_SORT(shared, longest_first);
    return shared;
}

static void add_hitter(struct table *table, const struct shared_hitter *hitter, uint32_t count) {
    table_row(table, 0, 0);
    table_cell(table, TONE_PLAIN, "%s%s", text_shorten(table->arena, hitter->name, WIDEST_NAME),
               hitter->is_inclusive ? "()" : "");
    for (uint32_t at = 0; at < count; at++) {
        double calls = hitter->calls[at];
        bool differs = at && hitter->is_listed[0] && calls != hitter->calls[0];
        table_text(table, TONE_PLAIN,
                   amount_text(table->arena, hitter->is_listed[at] ? hitter->seconds[at] : -1,
                               UNIT_SECONDS));
        table_text(table, differs ? TONE_NOTE : TONE_QUIET,
                   hitter->is_listed[at] ? format_count(calls < 1e18 ? (int64_t)calls : -1).text
                                         : "-");
    }
}

static void describe_hitters(const struct comparison *comparison) {
    struct column columns[1 + 2 * MOST_COLUMNS] = {{NULL, COLUMN_CODE}};
    for (uint32_t at = 0; at < comparison->count; at++) {
        columns[1 + 2 * at] = (struct column){comparison->profiles[at].name, COLUMN_NUMBER};
        columns[2 + 2 * at] = (struct column){"calls", COLUMN_NUMBER};
    }
    struct table *table = table_begin(comparison->document, columns, 1 + 2 * comparison->count);
    shared_vec shared = share_hitters(table->arena, comparison);
    for (uint32_t at = 0; at < shared.count && (at < HITTERS_SHOWN || comparison->profiles->all);
         at++)
        add_hitter(table, &shared.items[at], comparison->count);
    if (shared.count)
        document_heading(comparison->document, 2, "Heavy hitters");
    table_finish(table);
    if (shared.count)
        document_text(comparison->document, TONE_QUIET,
                      "A function() includes what it calls; - is not in that run's table.");
}

static void describe_in_columns(const struct comparison *comparison) {
    struct column columns[1 + MOST_COLUMNS] = {{NULL, COLUMN_TEXT}};
    for (uint32_t at = 0; at < comparison->count; at++)
        columns[1 + at] = (struct column){comparison->profiles[at].name, COLUMN_NUMBER};
    struct table *table = table_begin(comparison->document, columns, 1 + comparison->count);
    add_outcomes(table, comparison);
    for (size_t at = 0; at < COUNT_OF(compared_figures); at++) {
        add_figure(table, comparison, &compared_figures[at]);
        if (compared_figures[at].figure == FIGURE_EXECUTION)
            add_gains(table, comparison);
    }
    table_finish(table);
    describe_hitters(comparison);
}

static void add_slowest(struct table *table, const struct run_profile *profile) {
    if (profile->run->error) {
        table_cell(table, TONE_BAD, "failed: %s",
                   text_shorten(table->arena,
                                error_cause_text(table->arena, run_error(profile->run)), 40));
        return;
    }
    VEC_EACH (hitter, profile->hitters->all) {
        if (!hitter->is_inclusive) {
            table_cell(table, TONE_PLAIN, "%s  %s in %s call%s", hitter->name,
                       describe_time(table->arena, hitter->seconds),
                       format_count(hitter->count).text, plural((uint64_t)hitter->count));
            return;
        }
    }
}

static void describe_in_rows(const struct comparison *comparison) {
    static const struct column columns[] = {{"run", COLUMN_TEXT},
                                            {"execution", COLUMN_NUMBER},
                                            {NULL, COLUMN_BAR},
                                            {"slowest instruction", COLUMN_TEXT}};
    double longest = 0;
    for (uint32_t at = 0; at < comparison->count; at++)
        longest = fmax(longest, run_figure(comparison->profiles[at].run, FIGURE_EXECUTION));
    struct table *table = table_begin(comparison->document, columns, COUNT_OF(columns));
    for (uint32_t at = 0; at < comparison->count; at++) {
        const struct run_profile *profile = &comparison->profiles[at];
        double execution = run_figure(profile->run, FIGURE_EXECUTION);
        table_row(table, 0, 0);
        table_text(table, TONE_PLAIN, profile->name);
        table_text(table, TONE_PLAIN,
                   amount_text(table->arena,
                               statistics_were_timed(run_statistics(profile->run)) ? execution : -1,
                               UNIT_SECONDS));
        table_bar(table, TONE_NOTE, longest > 0 ? execution / longest : 0);
        add_slowest(table, profile);
    }
    table_finish(table);
}

void describe_run_comparison(struct document *document, const struct run_profile *profiles,
                             uint32_t count) {
    struct comparison comparison = {document, profiles, count};
    if (count <= MOST_COLUMNS)
        describe_in_columns(&comparison);
    else
        describe_in_rows(&comparison);
}
