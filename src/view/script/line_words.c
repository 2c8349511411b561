#include "view/script/line_words.h"

#include "view/memory/memory_view.h"

enum { EXPRESSION_WIDTH = 44 };

/* A wait is told on its line from this share of the run. */
#define NOTED_SHARE 0.01
/* An intermediate is told when it is this many times the result, and large. */
#define NOTED_WIDTH 10.0
#define NOTED_BYTES (10 * MEGABYTE)

void add_line_note(struct line_words *words, enum tone tone, const char *format, ...) {
    const char *text = FORMATTED(words->arena, format);
    VEC_PUSH(words->arena, words->notes, (struct line_note){tone, text});
}

/* As planned. */

static const char *describe_result_shape(struct arena *arena, const struct value *value) {
    const char *shape = describe_dimensions(arena, value);
    double density = value_density(value).likely;
    if (!(value->flags & VALUE_STATED) || value->cols.likely <= 1 || !(density > 0) ||
        density >= SPARSE_DENSITY)
        return shape;
    unsigned places = (unsigned)fmin(fmax(ceil(-log10(100 * density)), 0), 9);
    return arena_format(arena, "%s, %s%% full", shape, format_decimal(100 * density, places).text);
}

const char *describe_line_spark(struct arena *arena, struct describer *describer,
                                struct model *model, const struct line_spark *spark, double budget,
                                bool is_exact) {
    struct reason reason = reason_at(&spark->use.cause, budget);
    struct writer *out = writer_to_memory(arena);
    if (spark->inside)
        write_format(out, "inside %s", spark->inside);
    else
        write_text(out, text_on_one_line(arena, describe_expression(describer, spark->use.cause.op),
                                         EXPRESSION_WIDTH));
    if (is_forced_on_spark(model))
        write_text(out, ": forced by --exec spark");
    else if (reason.kind == REASON_OVER_BUDGET)
        write_format(out, " needs %s, %s", describe_need(reason.need).text,
                     is_exact ? describe_reason(arena, model, reason) : "over the budget");
    else
        write_format(out, ": %s", describe_reason(arena, model, reason));
    if (is_exact && spark->use.count > 1)
        write_format(out, "; %s more there", format_count(spark->use.count - 1).text);
    return writer_text(out);
}

struct line_words planned_words(struct arena *arena, struct describer *describer,
                                struct model *model, const struct line_facts *line) {
    const struct plan *plan = model->plan;
    struct line_words words = {arena, "", "", ""};
    if (line->result) {
        words.shape = describe_result_shape(arena, line->result);
        words.size = arena_copy_text(arena, describe_value_size(line->result).text);
    }
    struct line_spark spark = line_spark_at(model, line, plan_budget(plan));
    uint32_t op = spark.use.count ? spark.use.cause.op : line_elsewhere(plan, line);
    if (op == NO_INDEX)
        return words;
    words.location = exec_name(exec_of(model, op));
    const char *why =
        spark.use.count
            ? describe_line_spark(arena, describer, model, &spark, plan_budget(plan), true)
            : text_on_one_line(arena, describe_expression(describer, op), EXPRESSION_WIDTH);
    add_line_note(&words, TONE_DISTRIBUTED, "%s %s", words.location, why);
    return words;
}

/* As measured. */

const char *describe_measured_location(struct arena *arena, const struct run_record *record,
                                       struct location location) {
    return location.first ? describe_source(arena, record->script->runtime_plan, location)
                          : "no line";
}

const char *measured_text(const struct run_record *record, const struct line_time *line) {
    const char *text =
        skip_indent(script_text(record->script, line->location.file, line->location.first));
    return *text || !line->result.opcode ? text : line->result.opcode;
}

struct quantity format_runs(double count) {
    return format_count(llround(fmin(count, 1e18)));
}

const char *describe_extent(struct arena *arena, const struct measured_size *extent) {
    return arena_format(arena, "%s x %s", format_count(extent->rows).text,
                        format_count(extent->cols).text);
}

const char *wait_title(enum timed_kind kind) {
    static const char *const titles[TIMED_KIND_COUNT] = {
        [TIMED_READ] = "reading files",         [TIMED_SPARK] = "waiting for Spark",
        [TIMED_SPARK_START] = "starting Spark", [TIMED_RECOMPILE] = "recompiling",
        [TIMED_EVICT] = "evicting to disk",     [TIMED_RESTORE] = "reading evicted data back",
        [TIMED_SETUP] = "planning a parfor",    [TIMED_MERGE] = "merging a parfor's results",
        [TIMED_JAVA_START] = "starting Java",   [TIMED_COMPILE] = "compiling",
        [TIMED_SEND] = "sending data to Java",  [TIMED_FETCH] = "fetching results from Java"};
    return titles[kind];
}

const char *record_title(struct arena *arena, const struct line_times *times) {
    return arena_format(arena, "%s %s", times->record->script->files.items[0].path,
                        describe_run_end(arena, times));
}

static struct quantity counted(double count, const char *noun) {
    return format_counted((int64_t)fmin(count, 1e18), noun);
}

static void note_loop(struct line_words *words, const struct line_time *line) {
    struct quantity trips = counted(line->trips, "trip"),
                    workers = format_counted(line->workers, "worker");
    if (!line->workers)
        add_line_note(words, TONE_QUIET, "%s", trips.text);
    else if (line->is_remote)
        add_line_note(words, TONE_DISTRIBUTED,
                      "%s on Spark, for up to %s; their lines are not measured", trips.text,
                      workers.text);
    else if (line->busy_workers && line->busy_workers < line->workers)
        add_line_note(words, TONE_NOTE, "%s on %s, of which %s had a task", trips.text,
                      workers.text, format_count(line->busy_workers).text);
    else
        add_line_note(words, line->workers == 1 ? TONE_NOTE : TONE_PLAIN, "%s on %s", trips.text,
                      workers.text);
}

static void note_placement(struct line_words *words, const struct line_time *line) {
    unsigned spark = 1U << EXEC_SPARK;
    if (line->ran_on & spark)
        add_line_note(words, TONE_DISTRIBUTED, "ran on Spark%s",
                      line->planned_on && !(line->planned_on & spark) ? ", though planned as local"
                                                                      : "");
    else if (line->planned_on & spark)
        add_line_note(words, TONE_QUIET, "ran locally, though planned for Spark");
    for (unsigned exec = EXEC_SPARK + 1; exec < EXEC_TYPE_COUNT; exec++)
        if (line->ran_on >> exec & 1)
            add_line_note(words, TONE_DISTRIBUTED, "ran as %s", exec_name(exec));
    for (unsigned exec = EXEC_SPARK; exec < EXEC_TYPE_COUNT && !*words->location; exec++)
        words->location = line->ran_on >> exec & 1 ? exec_name(exec) : "";
}

static int by_place(const void *left, const void *right) {
    return ORDER(line_key(*(const struct location *)left),
                 line_key(*(const struct location *)right));
}

/* "lines 3, 7", or "" where the line is its own only cause. */
static const char *listed_causes(struct arena *arena, const struct run_record *record,
                                 struct location here, const struct waited *waited) {
    VEC(struct location) others = {0};
    bool is_near = true;
    VEC_EACH (cause, waited->causes) {
        if (by_place(cause, &here))
            VEC_PUSH(arena, others, *cause);
        is_near &= cause->file == here.file;
    }
    VEC_SORT(others, by_place);
    string_vec names = {0};
    VEC_EACH (cause, others)
        VEC_PUSH(arena, names,
                 is_near ? arena_format(arena, "%u", cause->first)
                         : describe_measured_location(arena, record, *cause));
    const char *list = join_texts(arena, names, ", ");
    return names.count && is_near ? arena_format(arena, "line%s %s", plural(names.count), list)
                                  : list;
}

static void note_wait(struct line_words *words, enum timed_kind kind, const struct waited *waited,
                      const char *causes) {
    struct quantity time = format_seconds(waited->seconds), size = format_bytes(waited->bytes);
    if (kind == TIMED_READ)
        add_line_note(words, TONE_NOTE, "%s reading %s from the file%s%s", time.text, size.text,
                      *causes ? " of " : "", causes);
    else if (kind == TIMED_SPARK)
        add_line_note(words, TONE_NOTE, "%s waiting for %s%s%s", time.text,
                      waited->jobs ? counted(waited->jobs, "Spark job").text : "Spark",
                      *causes ? ", which ran the lazy work of " : "", causes);
    else if (kind == TIMED_EVICT)
        add_line_note(words, TONE_BAD, "%s evicting %s to disk", time.text, size.text);
    else if (timed_moves_bytes(kind) && waited->bytes > 0)
        add_line_note(words, TONE_NOTE, "%s %s %s %s Java%s%s", time.text,
                      kind == TIMED_SEND ? "sending" : "fetching", size.text,
                      kind == TIMED_SEND ? "to" : "from", waited->count > 1 ? ", in " : "",
                      waited->count > 1 ? counted(waited->count, "transfer").text : "");
    else if ((kind == TIMED_RECOMPILE || kind == TIMED_COMPILE) && waited->count > 1)
        add_line_note(words, TONE_NOTE, "%s %s, %s", time.text, wait_title(kind),
                      counted(waited->count, "time").text);
    else
        add_line_note(words, TONE_NOTE, "%s %s", time.text, wait_title(kind));
}

static void note_sizes(struct line_words *words, const struct line_time *line) {
    const struct compared_size *miss = &line->miss;
    double widest = extent_bytes(line->widest.largest);
    if (miss->largest) {
        double ratio = estimate_ratio(miss);
        add_line_note(words, TONE_BAD, "estimate %s times too %s: %s (%s) for %s of %s",
                      format_runs(fmax(ratio, 1 / ratio)).text, ratio > 1 ? "large" : "small",
                      format_bytes(extent_bytes(miss->planned)).text,
                      describe_extent(words->arena, miss->planned),
                      miss->largest == line->result.largest ? "a result" : "an intermediate",
                      format_bytes(extent_bytes(miss->largest)).text);
    }
    if (widest >= NOTED_BYTES && widest >= NOTED_WIDTH * extent_bytes(line->result.largest))
        add_line_note(words, TONE_QUIET, "makes %s, %s, on the way",
                      describe_extent(words->arena, line->widest.largest),
                      format_bytes(widest).text);
    const struct measured_size *least = line->result.smallest, *most = line->result.largest;
    if (least && most && (least->rows != most->rows || least->cols != most->cols))
        add_line_note(words, TONE_QUIET, "its smallest result was %s",
                      describe_extent(words->arena, least));
}

struct line_words measured_words(struct arena *arena, const struct line_times *times,
                                 const struct line_time *line, bool all) {
    struct line_words words = {arena, "", "", ""};
    if (!line)
        return words;
    if (line->result.largest) {
        words.shape = describe_extent(arena, line->result.largest);
        words.size = arena_copy_text(arena, format_bytes(extent_bytes(line->result.largest)).text);
    }
    if (line->location.first && !by_place(&times->record->stop.location, &line->location))
        add_line_note(&words, TONE_BAD,
                      times->record->state == RUN_FAILED ? "failed here" : "stopped here");
    if (timed_is_loop(line->control))
        note_loop(&words, line);
    note_placement(&words, line);
    for (unsigned kind = TIMED_READ; kind < TIMED_KIND_COUNT; kind++) {
        const struct waited *waited = waited_for(line->waits, kind);
        bool is_rare = kind == TIMED_READ || kind == TIMED_SPARK || kind == TIMED_EVICT ||
                       (timed_moves_bytes(kind) && waited->bytes > 0);
        if (waited->count && (all || is_rare || waited->seconds >= NOTED_SHARE * times->seconds))
            note_wait(&words, kind, waited,
                      listed_causes(arena, times->record, line->location, waited));
    }
    if (line->reused)
        add_line_note(&words, TONE_GOOD, "%s reused from the lineage cache",
                      counted(line->reused, "result").text);
    note_sizes(&words, line);
    return words;
}
