/* Measured lines in words, alike in every format. */
#include "view/record/record_view.h"

/* A wait is told on its line from this share of the run. */
#define NOTED_SHARE 0.01
/* An intermediate is told when it is this many times the result, and large. */
#define NOTED_WIDTH 10.0
#define NOTED_BYTES (10 * MEGABYTE)

const char *describe_measured_location(struct arena *arena, const struct run_record *record,
                                       struct location location) {
    return location.first ? describe_source(arena, record->script->runtime_plan, location)
                          : "no line";
}

const char *measured_text(const struct run_record *record, const struct line_time *line) {
    const char *text = script_text(record->script, line->location.file, line->location.first);
    text += strspn(text, " \t");
    return *text || !line->result.opcode ? text : line->result.opcode;
}

struct quantity describe_measured_count(double count) {
    return format_count((int64_t)fmin(count, 1e18));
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

struct noting {
    struct arena *arena;
    const struct line_times *times;
    const struct line_time *line;
    line_note_vec notes;
};

static PRINTF_LIKE(3, 4) void note(struct noting *noting, enum tone tone, const char *format, ...) {
    const char *text = FORMATTED(noting->arena, format);
    VEC_PUSH(noting->arena, noting->notes, (struct line_note){tone, text});
}

static struct quantity counted(double count, const char *noun) {
    return format_counted((int64_t)fmin(count, 1e18), noun);
}

static void note_loop(struct noting *noting) {
    const struct line_time *line = noting->line;
    struct quantity trips = counted(line->trips, "trip"),
                    workers = format_counted(line->workers, "worker");
    if (!line->workers)
        note(noting, TONE_QUIET, "%s", trips.text);
    else if (line->is_remote)
        note(noting, TONE_DISTRIBUTED, "%s on Spark, for up to %s; their lines are not measured",
             trips.text, workers.text);
    else if (line->busy_workers && line->busy_workers < line->workers)
        note(noting, TONE_NOTE, "%s on %s, of which %s had a task", trips.text, workers.text,
             format_count(line->busy_workers).text);
    else
        note(noting, line->workers == 1 ? TONE_NOTE : TONE_PLAIN, "%s on %s", trips.text,
             workers.text);
}

static void note_placement(struct noting *noting) {
    const struct line_time *line = noting->line;
    unsigned spark = 1U << EXEC_SPARK;
    if (line->ran_on & spark)
        note(noting, TONE_DISTRIBUTED, "ran on Spark%s",
             line->planned_on && !(line->planned_on & spark) ? ", though planned as local" : "");
    else if (line->planned_on & spark)
        note(noting, TONE_QUIET, "ran locally, though planned for Spark");
    for (unsigned exec = EXEC_SPARK + 1; exec < EXEC_TYPE_COUNT; exec++)
        if (line->ran_on >> exec & 1)
            note(noting, TONE_DISTRIBUTED, "ran as %s", exec_name(exec));
}

static int by_place(const void *left, const void *right) {
    const struct location *a = left, *b = right;
    return a->file != b->file ? ORDER(a->file, b->file) : ORDER(a->first, b->first);
}

/* "lines 3, 7", or "" where the line is its own only cause. */
static const char *listed_causes(const struct noting *noting, const struct waited *waited) {
    struct location here = noting->line->location;
    VEC(struct location) others = {0};
    bool is_near = true;
    VEC_EACH (cause, waited->causes) {
        if (by_place(cause, &here))
            VEC_PUSH(noting->arena, others, *cause);
        is_near &= cause->file == here.file;
    }
    VEC_SORT(others, by_place);
    struct writer *out = writer_to_memory(noting->arena);
    if (others.count && is_near)
        write_format(out, "line%s ", plural(others.count));
    VEC_EACH (cause, others) {
        write_text(out, cause == others.items ? "" : ", ");
        if (is_near)
            write_integer(out, cause->first);
        else
            write_text(out,
                       describe_measured_location(noting->arena, noting->times->record, *cause));
    }
    return writer_text(out);
}

static void note_wait(struct noting *noting, enum timed_kind kind) {
    const struct waited *waited = waited_for(noting->line->waits, kind);
    const char *causes = listed_causes(noting, waited);
    struct quantity time = format_seconds(waited->seconds), size = format_bytes(waited->bytes);
    if (kind == TIMED_READ)
        note(noting, TONE_NOTE, "%s reading %s from the file%s%s", time.text, size.text,
             *causes ? " of " : "", causes);
    else if (kind == TIMED_SPARK)
        note(noting, TONE_NOTE, "%s waiting for %s%s%s", time.text,
             waited->jobs ? counted(waited->jobs, "Spark job").text : "Spark",
             *causes ? ", which ran the lazy work of " : "", causes);
    else if (kind == TIMED_EVICT)
        note(noting, TONE_BAD, "%s evicting %s to disk", time.text, size.text);
    else if (timed_moves_bytes(kind) && waited->bytes > 0)
        note(noting, TONE_NOTE, "%s %s %s %s Java%s%s", time.text,
             kind == TIMED_SEND ? "sending" : "fetching", size.text,
             kind == TIMED_SEND ? "to" : "from", waited->count > 1 ? ", in " : "",
             waited->count > 1 ? counted(waited->count, "transfer").text : "");
    else if ((kind == TIMED_RECOMPILE || kind == TIMED_COMPILE) && waited->count > 1)
        note(noting, TONE_NOTE, "%s %s, %s", time.text, wait_title(kind),
             counted(waited->count, "time").text);
    else
        note(noting, TONE_NOTE, "%s %s", time.text, wait_title(kind));
}

static void note_sizes(struct noting *noting) {
    const struct line_time *line = noting->line;
    const struct compared_size *miss = &line->miss;
    double widest = extent_bytes(line->widest.largest);
    if (miss->largest) {
        double ratio = estimate_ratio(miss);
        note(noting, TONE_BAD, "estimate %s times too %s: %s (%s) for %s of %s",
             format_count(llround(fmin(fmax(ratio, 1 / ratio), 1e18))).text,
             ratio > 1 ? "large" : "small", format_bytes(extent_bytes(miss->planned)).text,
             describe_extent(noting->arena, miss->planned),
             miss->largest == line->result.largest ? "a result" : "an intermediate",
             format_bytes(extent_bytes(miss->largest)).text);
    }
    if (widest >= NOTED_BYTES && widest >= NOTED_WIDTH * extent_bytes(line->result.largest))
        note(noting, TONE_QUIET, "makes %s, %s, on the way",
             describe_extent(noting->arena, line->widest.largest), format_bytes(widest).text);
    const struct measured_size *least = line->result.smallest, *most = line->result.largest;
    if (least && most && (least->rows != most->rows || least->cols != most->cols))
        note(noting, TONE_QUIET, "its smallest result was %s",
             describe_extent(noting->arena, least));
}

line_note_vec line_notes(struct arena *arena, const struct line_times *times,
                         const struct line_time *line, bool all) {
    struct noting noting = {arena, times, line};
    if (line->location.first && !by_place(&times->record->stop.location, &line->location))
        note(&noting, TONE_BAD,
             times->record->state == RUN_FAILED ? "failed here" : "stopped here");
    if (timed_is_loop(line->control))
        note_loop(&noting);
    note_placement(&noting);
    for (unsigned kind = TIMED_READ; kind < TIMED_KIND_COUNT; kind++) {
        const struct waited *waited = waited_for(line->waits, kind);
        bool is_rare = kind == TIMED_READ || kind == TIMED_SPARK || kind == TIMED_EVICT ||
                       (timed_moves_bytes(kind) && waited->bytes > 0);
        if (waited->count && (all || is_rare || waited->seconds >= NOTED_SHARE * times->seconds))
            note_wait(&noting, kind);
    }
    if (line->reused)
        note(&noting, TONE_GOOD, "%s reused from the lineage cache",
             counted(line->reused, "result").text);
    note_sizes(&noting);
    return noting.notes;
}

const char *describe_measured_line(struct arena *arena, const struct run_record *record,
                                   struct location location) {
    const char *text = measured_text(record, &(struct line_time){location});
    return arena_format(arena, "%s%s%s", describe_measured_location(arena, record, location),
                        *text ? ": " : "", text);
}

static const char *describe_context(struct arena *arena, const struct run_record *record,
                                    const struct stop_context *context) {
    const char *location = describe_measured_location(arena, record, context->location);
    if (!timed_is_loop(context->kind))
        return arena_format(arena, "called from %s",
                            describe_measured_line(arena, record, context->location));
    const char *trip =
        context->trip ? arena_format(arena, "iteration %s of ", format_count(context->trip).text)
                      : "";
    const char *value =
        *context->variable
            ? arena_format(arena, ", with %s = %lld", context->variable, (long long)context->value)
            : "";
    return arena_format(arena, "in %sthe %s loop at %s%s", trip, timed_kind_name(context->kind),
                        location, value);
}

string_vec stop_details(struct arena *arena, const struct run_record *record, bool all) {
    enum { MOST_CONTEXTS = 6 };
    const struct run_stop *stop = &record->stop;
    const struct opcode *opcode = &opcode_table[opcode_find(stop->opcode)];
    string_vec details = {0};
    const char *name = opcode != opcode_table && opcode->display ? opcode->display : stop->opcode;
    VEC_EACH (operand, stop->operands) {
        const char *variable = variable_in_script(operand->name);
        VEC_PUSH(arena, details,
                 arena_format(arena, "operand%s%s: %s, %s", *stop->opcode ? " of " : "", name,
                              variable ? variable : "an intermediate",
                              describe_extent(arena, &operand->extent)));
    }
    uint32_t shown = all ? stop->contexts.count : smaller(stop->contexts.count, MOST_CONTEXTS);
    VEC_RANGE (context, stop->contexts, 0, shown)
        VEC_PUSH(arena, details, describe_context(arena, record, context));
    if (shown < stop->contexts.count)
        VEC_PUSH(arena, details, describe_more(arena, stop->contexts.count - shown, NULL));
    return details;
}
