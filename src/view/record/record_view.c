/* The script, with what was measured on each line. */
#include "view/record/record_view.h"

enum { SHORT_LISTING = 25, SLOWEST_SHOWN = 5, TEXT_WIDTH = 48 };
#define LISTED_SHARE 0.005
#define HOT_SHARE 0.2

static void describe_stop(struct document *document, const struct run_record *record, bool all) {
    const struct run_stop *stop = &record->stop;
    struct arena *arena = document->arena;
    if (!stop->line)
        return;
    document_heading(document, 2, record->state == RUN_FAILED ? "Failure" : "Where it was");
    document_text(document, TONE_STRONG, "%s",
                  describe_measured_line(arena, record, stop->location));
    if (*stop->message)
        document_text(document, TONE_BAD, "%s", stop->message);
    string_vec details = stop_details(arena, record, all);
    VEC_EACH (detail, details)
        document_text(document, TONE_PLAIN, "%s", *detail);
}

static double share_of(const struct line_times *times, double seconds) {
    return times->seconds > 0 ? seconds / times->seconds : 0;
}

static void describe_slowest(struct document *document, const struct line_times *times) {
    document_heading(document, 2, "Slowest lines");
    struct table *table =
        TABLE_BEGIN(document, {"line", COLUMN_TEXT}, {"time", COLUMN_NUMBER},
                    {"share", COLUMN_NUMBER}, {NULL, COLUMN_BAR}, {"script", COLUMN_CODE});
    index_vec order = slowest_lines(table->arena, times);
    VEC_RANGE (index, order, 0, smaller(order.count, SLOWEST_SHOWN)) {
        const struct line_time *line = &times->lines.items[*index];
        double share = share_of(times, line->seconds);
        table_row(table, 0, 0);
        TABLE_TEXTS(table, TONE_PLAIN,
                    describe_measured_location(table->arena, times->record, line->location),
                    format_seconds(line->seconds).text, format_percent(share).text);
        table_bar(table, TONE_NOTE, share);
        table_text(table, TONE_PLAIN,
                   text_on_one_line(table->arena, measured_text(times->record, line), TEXT_WIDTH));
    }
    table_finish(table);
}

static void add_result(struct table *table, const struct line_time *line) {
    const struct measured_size *extent = line->result.largest, *planned = line->result.planned;
    if (!extent) {
        TABLE_TEXTS(table, TONE_PLAIN, "", "", "", "");
        return;
    }
    struct quantity density = {""};
    if (extent->nonzeros >= 0 && extent->rows > 0 && extent->cols > 0)
        density = format_percent((double)extent->nonzeros /
                                 ((double)extent->rows * (double)extent->cols));
    TABLE_TEXTS(table, TONE_PLAIN, describe_extent(table->arena, extent),
                extent->is_frame ? "frame" : density.text, format_bytes(extent_bytes(extent)).text);
    table_text(table, line->miss.largest == extent ? TONE_BAD : TONE_QUIET,
               planned ? format_bytes(extent_bytes(planned)).text : "");
}

struct listed {
    const struct line_times *times;
    bool all;
};

static void add_cells(void *context, struct table *table, const struct line_facts *facts) {
    static const struct line_time idle = {0};
    const struct line_times *times = ((const struct listed *)context)->times;
    const struct line_time *line = line_time_at(times, facts->location.file, facts->location.first);
    line = line ? line : &idle;
    double share = share_of(times, line->seconds);
    bool encloses = line->total_seconds > line->seconds * 1.001;
    TABLE_TEXTS(table, share >= HOT_SHARE ? TONE_STRONG : TONE_PLAIN,
                line->seconds > 0 ? format_seconds(line->seconds).text : "",
                share >= LISTED_SHARE ? format_percent(share).text : "");
    TABLE_TEXTS(table, TONE_PLAIN, encloses ? format_seconds(line->total_seconds).text : "",
                line->runs > 0 ? describe_measured_count(line->runs).text : "");
    add_result(table, line);
}

static void add_notes(void *context, struct arena *arena, const struct line_facts *facts,
                      line_note_vec *notes) {
    const struct listed *listed = context;
    const struct line_time *line =
        line_time_at(listed->times, facts->location.file, facts->location.first);
    if (line)
        *notes = line_notes(arena, listed->times, line, listed->all);
}

static void list_lines(struct document *document, const struct line_times *times, bool all) {
    static const struct column columns[] = {{"time", COLUMN_NUMBER},   {"share", COLUMN_NUMBER},
                                            {"total", COLUMN_NUMBER},  {"runs", COLUMN_NUMBER},
                                            {"result", COLUMN_NUMBER}, {"non-zero", COLUMN_NUMBER},
                                            {"size", COLUMN_NUMBER},   {"estimate", COLUMN_NUMBER}};
    struct listing_extras extras = {columns,
                                    COUNT_OF(columns),
                                    add_cells,
                                    add_notes,
                                    .context = &(struct listed){times, all},
                                    .replaces_plan = true};
    document_heading(document, 2, "Lines");
    list_script(document, times->model, &(struct view_options){.all = all}, &extras);
}

static const char *describe_prediction(struct arena *arena, struct model *model) {
    const struct memory_peak *peak = &plan_memory(model)->peak;
    if (peak->at_least && peak->bytes <= 0)
        return "the plan gave no prediction";
    return arena_format(arena, "the plan predicted %s",
                        describe_bytes(peak->bytes, peak->certainty, peak->at_least).text);
}

static const char *list_held(struct arena *arena, const struct run_record *record) {
    struct writer *out = writer_to_memory(arena);
    uint32_t unnamed = 0;
    double unnamed_bytes = 0;
    VEC_EACH (value, record->peak.values) {
        if (value->extent.bytes < record->peak.bytes / 100)
            continue;
        const char *name = variable_in_script(value->name);
        if (name)
            write_format(out, "%s%s (%s)", out->length ? ", " : "", name,
                         format_bytes((double)value->extent.bytes).text);
        unnamed += !name;
        unnamed_bytes += name ? 0 : (double)value->extent.bytes;
    }
    if (unnamed)
        write_format(out, "%s%u intermediate%s (%s)", out->length ? ", " : "", unnamed,
                     plural(unnamed), format_bytes(unnamed_bytes).text);
    return writer_text(out);
}

static void describe_memory(struct document *document, const struct line_times *times) {
    const struct run_record *record = times->record;
    struct arena *arena = document->arena;
    if (!record->peak.bytes)
        return;
    document_heading(document, 2, "Memory");
    struct location at = record->peak.location;
    document_text(document, TONE_PLAIN, "Live data peaked at %s%s%s; %s.",
                  format_bytes((double)record->peak.bytes).text, at.first ? ", at " : "",
                  at.first ? describe_measured_location(arena, record, at) : "",
                  describe_prediction(arena, times->model));
    const char *held = list_held(arena, record);
    if (*held)
        document_text(document, TONE_PLAIN, "Largest then: %s.", held);
    const struct waited *evicted = waited_for(times->waits, TIMED_EVICT);
    if (evicted->count)
        document_text(document, TONE_BAD, "%s eviction%s wrote %s to disk.",
                      format_decimal(evicted->count, 0).text, evicted->count == 1 ? "" : "s",
                      format_bytes(evicted->bytes).text);
    else if (!record->script->python)
        document_text(document, TONE_PLAIN, "Nothing was evicted.");
}

struct expense {
    const char *title;
    double seconds;
};

static int longest_first(const void *left, const void *right) {
    const struct expense *a = left, *b = right;
    return a->seconds != b->seconds ? ORDER(b->seconds, a->seconds) : strcmp(a->title, b->title);
}

static void describe_waits(struct document *document, const struct line_times *times, bool all) {
    struct expense expenses[2 + COUNT_OF(times->waits)] = {
        {"collecting garbage (overlaps the rest)", times->record->collecting_seconds},
        {"on no line of the script", times->lines.items[0].seconds}};
    for (unsigned at = 0; at < COUNT_OF(times->waits); at++)
        expenses[2 + at] = (struct expense){wait_title(TIMED_READ + at), times->waits[at].seconds};
    sort_items(expenses, COUNT_OF(expenses), sizeof *expenses, longest_first);
    double least = fmax(all ? 0 : 2 * LISTED_SHARE * times->seconds, 1e-9);
    struct table *table =
        TABLE_BEGIN(document, {NULL, COLUMN_TEXT}, {NULL, COLUMN_NUMBER}, {NULL, COLUMN_NUMBER});
    for (size_t at = 0; at < COUNT_OF(expenses) && expenses[at].seconds >= least; at++) {
        table_row(table, 0, 0);
        TABLE_TEXTS(table, TONE_PLAIN, expenses[at].title,
                    format_seconds(expenses[at].seconds).text,
                    format_percent(share_of(times, expenses[at].seconds)).text);
    }
    if (table->rows.count)
        document_heading(document, 2, "Beside computing");
    table_finish(table);
}

void describe_record(struct document *document, const struct line_times *times, bool all) {
    const struct run_record *record = times->record;
    const struct script_info *script = record->script;
    /* A Python program may end before it starts SystemDS. */
    const char *machine =
        script->python && record->nodes.count == 1
            ? ""
            : arena_format(document->arena, " (SystemDS %s, heap %s, %lld core%s)",
                           script->systemds, format_bytes((double)script->machine.heap).text,
                           (long long)script->machine.cores,
                           plural((uint64_t)script->machine.cores));
    document_text(document, record->state == RUN_FINISHED ? TONE_PLAIN : TONE_BAD, "The run %s%s.",
                  describe_run_end(document->arena, times), machine);
    if (record->python_seconds > 0)
        document_text(document, TONE_QUIET,
                      "Python's own work took another %s, which is on no line.",
                      format_seconds(record->python_seconds).text);
    describe_stop(document, record, all);
    if (times->lines.count > SHORT_LISTING)
        describe_slowest(document, times);
    list_lines(document, times, all);
    document_flame(document, "Time by function, loop and line",
                   record_stacks(document->arena, times));
    describe_memory(document, times);
    describe_waits(document, times, all);
}
