/* What a run's counters tell: where the wall time went, and what the caches did. */
#include "view/run/run_profile.h"

#define SMALLEST_SHOWN 0.005

/* Parts beside the execution span the compilation too, or run on threads of their own. */
enum part_kind { PART_OF_TOTAL, PART_INSIDE, PART_BESIDE };

struct part {
    enum part_kind kind;
    const char *name;
    enum figure figure;
    double seconds;
    uint32_t line;
};

typedef VEC(struct part) part_vec;

static const struct part figure_parts[] = {
    {PART_OF_TOTAL, "elapsed", FIGURE_ELAPSED},
    {PART_OF_TOTAL, "compilation", FIGURE_COMPILATION},
    {PART_OF_TOTAL, "execution", FIGURE_EXECUTION},
    {PART_INSIDE, "Spark start-up", FIGURE_SPARK_START},
    {PART_INSIDE, "sending to Spark", FIGURE_SPARK_PARALLELIZE},
    {PART_INSIDE, "Spark broadcasts", FIGURE_SPARK_BROADCAST},
    {PART_INSIDE, "collecting from Spark", FIGURE_SPARK_COLLECT},
    {PART_INSIDE, "recompiling blocks", FIGURE_BLOCK_RECOMPILATION},
    {PART_INSIDE, "recompiling functions", FIGURE_FUNCTION_RECOMPILATION},
    {PART_INSIDE, "parfor optimizer", FIGURE_PARFOR_OPTIMIZE},
    {PART_INSIDE, "parfor start-up", FIGURE_PARFOR_INITIALIZE},
    {PART_INSIDE, "parfor result merge", FIGURE_PARFOR_MERGE},
    {PART_INSIDE, "waiting for inputs", FIGURE_CACHE_ACQUIRE},
    {PART_INSIDE, "writing files", FIGURE_CACHE_EXPORT},
    {PART_BESIDE, "code generation", FIGURE_CODEGEN},
    {PART_BESIDE, "Java's JIT compiler", FIGURE_JIT},
    {PART_BESIDE, "garbage collection", FIGURE_GC},
};

/* The timers of these topics say in their labels what they are. */
static void add_timers(struct arena *arena, part_vec *parts, const struct statistics *statistics) {
    static const unsigned topics = 1U << TOPIC_PARAMSERV | 1U << TOPIC_FEDERATED |
                                   1U << TOPIC_NATIVE | 1U << TOPIC_GPU | 1U << TOPIC_TRANSFORM |
                                   1U << TOPIC_COMPRESSION | 1U << TOPIC_OUT_OF_CORE;
    VEC_EACH (counter, statistics->counters) {
        VEC_RANGE (value, statistics->values, counter->first_value,
                   counter->first_value + counter->value_count) {
            if (!(topics >> counter->topic & 1) || value->unit != UNIT_SECONDS)
                continue;
            const char *name = value->name
                                   ? arena_format(arena, "%s: %s", counter->title, value->name)
                                   : counter->title;
            VEC_PUSH(arena, *parts,
                     (struct part){PART_INSIDE, name, FIGURE_COUNT, value->amount, counter->line});
        }
    }
}

static int by_kind_and_time(const void *left, const void *right) {
    const struct part *a = left, *b = right;
    if (a->kind == PART_OF_TOTAL && b->kind == PART_OF_TOTAL)
        return ORDER(a->figure, b->figure);
    return FIRST_ORDER(ORDER(a->kind, b->kind), ORDER(b->seconds, a->seconds),
                       ORDER(a->line, b->line), strcmp(a->name, b->name));
}

static part_vec parts_of(struct arena *arena, const struct run_profile *profile) {
    const struct statistics *statistics = run_statistics(profile->run);
    part_vec parts = {0};
    for (size_t at = 0; at < COUNT_OF(figure_parts); at++) {
        struct part part = figure_parts[at];
        part.seconds = statistics_figure(statistics, part.figure);
        part.line = statistics_figure_line(statistics, part.figure);
        VEC_PUSH(arena, parts, part);
    }
    add_timers(arena, &parts, statistics);
    struct part federated = {PART_INSIDE, "federated instructions", FIGURE_COUNT};
    VEC_EACH (hitter, profile->hitters->all) {
        if (hitter->exec == EXEC_FED) {
            federated.seconds += hitter->seconds;
            federated.line = federated.line ? federated.line : hitter->row->line;
        }
    }
    VEC_PUSH(arena, parts, federated);
    VEC_SORT(parts, by_kind_and_time);
    return parts;
}

static void add_part(struct table *table, const struct part *part, bool is_branch, double total) {
    enum tone tone = part->figure == FIGURE_ELAPSED ? TONE_STRONG
                     : part->kind == PART_BESIDE    ? TONE_QUIET
                                                    : TONE_PLAIN;
    if (is_branch)
        table_branch(table, 1, part->line);
    else
        table_row(table, 0, part->line);
    TABLE_TEXTS(table, tone, part->name, describe_time(part->seconds).text);
    if (total > 0) {
        table_text(table, tone, format_percent(part->seconds / total).text);
        table_bar(table, tone == TONE_QUIET ? TONE_QUIET : TONE_NOTE, part->seconds / total);
    }
}

static void describe_jobs(struct document *document, const struct run *run) {
    int64_t compiled = (int64_t)run_figure(run, FIGURE_SPARK_COMPILED);
    int64_t executed = (int64_t)run_figure(run, FIGURE_SPARK_EXECUTED);
    int64_t jobs = (int64_t)run_figure(run, FIGURE_MR_EXECUTED);
    if (compiled > 0 && executed >= 0)
        document_text(document, TONE_PLAIN, "Spark instructions: %s compiled, %s executed.",
                      format_count(compiled).text, format_count(executed).text);
    else if (executed > 0)
        document_text(document, TONE_PLAIN, "Spark instructions: %s executed.",
                      format_count(executed).text);
    if (jobs > 0)
        document_text(document, TONE_PLAIN, "MapReduce jobs: %s executed.",
                      format_count(jobs).text);
}

void describe_run_time(struct document *document, const struct run_profile *profile) {
    const struct run *run = profile->run;
    const struct statistics *statistics = run_statistics(run);
    if (!statistics || !statistics->counters.count)
        return;
    double execution = run_figure(run, FIGURE_EXECUTION);
    double total = fmax(run_figure(run, FIGURE_ELAPSED), execution);
    double least = profile->all ? 0 : SMALLEST_SHOWN * total;
    bool is_timed = statistics_were_timed(statistics), has_overlap = false;
    document_heading(document, 2, run->error ? "Time until the failure" : "Time");
    if (!is_timed)
        document_text(document, TONE_QUIET, "These statistics do not give the total.");
    struct table *table = TABLE_BEGIN(document, {NULL, COLUMN_TEXT}, {NULL, COLUMN_NUMBER},
                                      {NULL, COLUMN_NUMBER}, {NULL, COLUMN_BAR});
    part_vec parts = parts_of(table->arena, profile);
    VEC_EACH (part, parts) {
        bool overlaps = part->kind != PART_OF_TOTAL && part->seconds > 0 && part->seconds >= least;
        if (overlaps || (part->kind == PART_OF_TOTAL && part->seconds >= 0 && is_timed))
            add_part(table, part, part->kind == PART_INSIDE && total > 0 && execution >= 0, total);
        has_overlap |= overlaps;
    }
    table_finish(table);
    if (has_overlap && total > 0)
        document_text(document, TONE_QUIET,
                      "Only compilation and execution add up: the other times overlap.");
    describe_jobs(document, run);
}

/* A row of the table of caches starts at each title. */
static const struct cache_count {
    enum figure figure;
    const char *words, *title;
    enum unit unit;
    enum tone tone; /* unless there is none */
} cache_counts[] = {
    {FIGURE_HITS_MEMORY, "from memory", "buffer pool hits"},
    {FIGURE_HITS_LINEAGE, "rebuilt from lineage"},
    {FIGURE_HITS_BUFFER, "from the write buffer"},
    {FIGURE_HITS_DISK, "from local disk"},
    {FIGURE_HITS_FILES, "from files"},
    {FIGURE_WRITES_BUFFER, "to the write buffer", "buffer pool writes"},
    {FIGURE_WRITES_FILES, "to files"},
    {FIGURE_WRITES_DISK, "to local disk", "buffer pool evictions", .tone = TONE_BAD},
    {FIGURE_REUSE_HITS_MEMORY, "from memory", "lineage cache hits"},
    {FIGURE_REUSE_HITS_DISK, "from local disk"},
    {FIGURE_REUSE_HITS_DELETED, "too late (deleted)"},
    {FIGURE_REUSE_INSTRUCTIONS, "instructions", "lineage cache reused"},
    {FIGURE_REUSE_BLOCKS, "blocks"},
    {FIGURE_REUSE_FUNCTIONS, "function calls"},
    {FIGURE_REUSE_WRITES_MEMORY, "to memory", "lineage cache writes"},
    {FIGURE_REUSE_WRITES_DISK, "to local disk"},
    {FIGURE_REUSE_DELETED, "deleted"},
    {FIGURE_REUSE_REWRITES, "for partial reuse", "lineage cache rewrites"},
    {FIGURE_REUSE_SAVED, "by SystemDS's own estimate", "lineage cache saved", UNIT_SECONDS,
     TONE_GOOD},
    {FIGURE_REUSE_MISSED, "to compute again what it had deleted", "lineage cache missed",
     UNIT_SECONDS, TONE_BAD},
    {FIGURE_REUSE_WOULD_SAVE, "by SystemDS's own estimate", "lineage reuse would save",
     UNIT_SECONDS, TONE_GOOD},
};

/* "163 from memory, 2 from files". Shows nothing if the log has none of the figures. */
static void add_counts(struct table *table, const struct run *run,
                       const struct cache_count *first) {
    /* 2.0, which does not print the time saved, counts functions as blocks. */
    bool tells_functions =
        run_figure(run, FIGURE_REUSE_SAVED) >= 0 || run_figure(run, FIGURE_REUSE_FUNCTIONS) > 0;
    const struct cache_count *count = first;
    struct writer *out = writer_to_memory(table->arena);
    uint32_t line = 0;
    do {
        double amount = run_figure(run, count->figure);
        if (amount >= 0)
            line = statistics_figure_line(run_statistics(run), count->figure);
        if (amount > 0)
            write_format(out, "%s%s %s%s", out->length ? ", " : "",
                         describe_amount(amount, count->unit).text, count->words,
                         count->figure == FIGURE_REUSE_BLOCKS && !tells_functions
                             ? " or function calls"
                             : "");
    } while (++count < cache_counts + COUNT_OF(cache_counts) && !count->title);
    if (!line)
        return;
    table_row(table, 0, line);
    table_text(table, TONE_PLAIN, first->title);
    table_text(table, out->length ? first->tone : TONE_PLAIN,
               out->length ? writer_text(out) : "none");
}

void describe_run_caches(struct document *document, const struct run *run) {
    const struct statistics *statistics = run_statistics(run);
    if (!statistics)
        return;
    struct table *table = TABLE_BEGIN(document, {NULL, COLUMN_TEXT}, {NULL, COLUMN_TEXT});
    for (size_t at = 0; at < COUNT_OF(cache_counts); at++)
        if (cache_counts[at].title)
            add_counts(table, run, &cache_counts[at]);
    if (table->rows.count)
        document_heading(document, 2, "Caches");
    table_finish(table);
    table = counter_table(document, statistics, 1U << TOPIC_FEDERATED, false);
    if (table->rows.count)
        document_heading(document, 2, "Federated requests");
    table_finish(table);
}
