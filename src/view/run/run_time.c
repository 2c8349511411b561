/* Where the wall time of a run went, from its counters. */
#include <math.h>

#include "base/text.h"
#include "view/run/run_profile.h"
#include "view/run/statistics_view.h"

#define SMALLEST_SHOWN 0.005

struct part {
    const char *name;
    double seconds;
    uint32_t line;
};

typedef VEC(struct part) part_vec;

struct figure_part {
    enum figure figure;
    const char *name;
};

static const struct figure_part execution_parts[] = {
    {FIGURE_SPARK_START, "Spark start-up"},
    {FIGURE_SPARK_PARALLELIZE, "sending to Spark"},
    {FIGURE_SPARK_BROADCAST, "Spark broadcasts"},
    {FIGURE_SPARK_COLLECT, "collecting from Spark"},
    {FIGURE_BLOCK_RECOMPILATION, "recompiling blocks"},
    {FIGURE_FUNCTION_RECOMPILATION, "recompiling functions"},
    {FIGURE_PARFOR_OPTIMIZE, "parfor optimizer"},
    {FIGURE_PARFOR_INITIALIZE, "parfor start-up"},
    {FIGURE_PARFOR_MERGE, "parfor result merge"},
    {FIGURE_CACHE_ACQUIRE, "waiting for inputs"},
    {FIGURE_CACHE_EXPORT, "writing files"},
};

/* They span compilation and execution, or run on threads of their own. */
static const struct figure_part side_parts[] = {
    {FIGURE_CODEGEN, "code generation"},
    {FIGURE_JIT, "Java's JIT compiler"},
    {FIGURE_GC, "garbage collection"},
};

static void add_figures(struct arena *arena, part_vec *parts, const struct run *run,
                        const struct figure_part *figures, size_t count) {
    for (size_t at = 0; at < count; at++)
        VEC_PUSH(arena, *parts,
                 (struct part){figures[at].name, run_figure(run, figures[at].figure),
                               statistics_figure_line(run_statistics(run), figures[at].figure)});
}

/* The timers of these topics say in their labels what they are. */
static void add_timers(struct arena *arena, part_vec *parts, const struct statistics *statistics) {
    static const unsigned topics = 1U << TOPIC_PARAMSERV | 1U << TOPIC_FEDERATED |
                                   1U << TOPIC_NATIVE | 1U << TOPIC_GPU | 1U << TOPIC_TRANSFORM |
                                   1U << TOPIC_COMPRESSION | 1U << TOPIC_OUT_OF_CORE;
    VEC_EACH (counter, statistics->counters) {
        for (uint32_t at = 0; (topics >> counter->topic & 1) && at < counter->value_count; at++) {
            const struct counter_value *value =
                &statistics->values.items[counter->first_value + at];
            if (value->unit != UNIT_SECONDS)
                continue;
            const char *name = value->name
                                   ? arena_format(arena, "%s: %s", counter->title, value->name)
                                   : counter->title;
            VEC_PUSH(arena, *parts, (struct part){name, value->amount, counter->line});
        }
    }
}

static void add_instructions(struct arena *arena, part_vec *parts, const struct hitters *hitters,
                             enum exec_type exec, const char *name) {
    struct part part = {.name = name};
    VEC_EACH (hitter, hitters->all) {
        if (hitter->exec == exec) {
            part.seconds += hitter->seconds;
            part.line = part.line ? part.line : hitter->row->line;
        }
    }
    VEC_PUSH(arena, *parts, part);
}

static int longest_first(const void *left, const void *right) {
    const struct part *a = left, *b = right;
    if (a->seconds != b->seconds)
        return ORDER(b->seconds, a->seconds);
    return a->line != b->line ? ORDER(a->line, b->line) : strcmp(a->name, b->name);
}

static void add_row(struct table *table, uint32_t depth, struct part part, double total,
                    enum tone tone) {
    if (depth)
        table_branch(table, depth, part.line);
    else
        table_row(table, 0, part.line);
    table_text(table, tone, part.name);
    table_text(table, tone, describe_time(table->arena, part.seconds));
    if (total > 0) {
        table_text(table, tone, format_percent(part.seconds / total).text);
        table_bar(table, tone == TONE_QUIET ? TONE_QUIET : TONE_NOTE, part.seconds / total);
    }
}

static uint32_t add_parts(struct table *table, uint32_t depth, part_vec parts, double total,
                          double least, enum tone tone) {
    uint32_t shown = 0;
    VEC_SORT(parts, longest_first);
    VEC_EACH (part, parts) {
        if (part->seconds > 0 && part->seconds >= least) {
            add_row(table, depth, *part, total, tone);
            shown++;
        }
    }
    return shown;
}

static void add_total(struct table *table, const struct run *run, enum figure figure,
                      const char *name, double total) {
    struct part part = {name, run_figure(run, figure),
                        statistics_figure_line(run_statistics(run), figure)};
    if (part.seconds >= 0 && statistics_were_timed(run_statistics(run)))
        add_row(table, 0, part, total, figure == FIGURE_ELAPSED ? TONE_STRONG : TONE_PLAIN);
}

static void describe_spark(struct document *document, const struct run *run) {
    double compiled = run_figure(run, FIGURE_SPARK_COMPILED);
    double executed = run_figure(run, FIGURE_SPARK_EXECUTED);
    if (compiled > 0 && executed >= 0)
        document_text(document, TONE_PLAIN, "Spark instructions: %s compiled, %s executed.",
                      format_count((int64_t)compiled).text, format_count((int64_t)executed).text);
    else if (executed > 0)
        document_text(document, TONE_PLAIN, "Spark instructions: %s executed.",
                      format_count((int64_t)executed).text);
    if (run_figure(run, FIGURE_MR_EXECUTED) > 0)
        document_text(document, TONE_PLAIN, "MapReduce jobs: %s executed.",
                      format_count((int64_t)run_figure(run, FIGURE_MR_EXECUTED)).text);
}

void describe_run_time(struct document *document, const struct run_profile *profile) {
    static const struct column columns[] = {
        {NULL, COLUMN_TEXT}, {NULL, COLUMN_NUMBER}, {NULL, COLUMN_NUMBER}, {NULL, COLUMN_BAR}};
    const struct run *run = profile->run;
    const struct statistics *statistics = run_statistics(run);
    if (!statistics || !statistics->counters.count)
        return;
    double total = fmax(run_figure(run, FIGURE_ELAPSED), run_figure(run, FIGURE_EXECUTION));
    double least = profile->all ? 0 : SMALLEST_SHOWN * total;
    document_heading(document, 2, run->error ? "Time until the failure" : "Time");
    if (!statistics_were_timed(statistics))
        document_text(document, TONE_QUIET, "These statistics do not give the total.");
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    part_vec inside = {0}, beside = {0};
    add_figures(table->arena, &inside, run, execution_parts, COUNT_OF(execution_parts));
    add_timers(table->arena, &inside, statistics);
    add_instructions(table->arena, &inside, profile->hitters, EXEC_FED, "federated instructions");
    add_figures(table->arena, &beside, run, side_parts, COUNT_OF(side_parts));
    add_total(table, run, FIGURE_ELAPSED, "elapsed", total);
    add_total(table, run, FIGURE_COMPILATION, "compilation", total);
    add_total(table, run, FIGURE_EXECUTION, "execution", total);
    bool has_parent = total > 0 && run_figure(run, FIGURE_EXECUTION) >= 0;
    uint32_t parts = add_parts(table, has_parent, inside, total, least, TONE_PLAIN);
    parts += add_parts(table, 0, beside, total, least, TONE_QUIET);
    table_finish(table);
    if (parts && total > 0)
        document_text(document, TONE_QUIET,
                      "Only compilation and execution add up: the other times overlap.");
    describe_spark(document, run);
}
