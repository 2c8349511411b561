/* The script, with what was measured on each line. */
#include "view/record/record_view.h"

enum { SHORT_LISTING = 25, SLOWEST_SHOWN = 5, TEXT_WIDTH = 48 };
#define LEAST_WAIT 0.01 /* of the run */

static const char *describe_measured_line(struct arena *arena, const struct run_record *record,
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

static void describe_slowest(struct document *document, const struct line_times *times) {
    document_heading(document, 2, "Slowest lines");
    struct table *table =
        TABLE_BEGIN(document, {"line", COLUMN_TEXT}, {"time", COLUMN_NUMBER},
                    {"share", COLUMN_NUMBER}, {NULL, COLUMN_BAR}, {"script", COLUMN_CODE});
    ranked_vec order = slowest_lines(table->arena, times);
    VEC_RANGE (rank, order, 0, smaller(order.count, SLOWEST_SHOWN)) {
        const struct line_time *line = &times->lines.items[rank->index];
        double share = share_of_time(times, line->seconds);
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
    const struct memory_peak *planned = &plan_memory(times->model)->peak;
    bool predicts = !planned->at_least || planned->bytes > 0;
    document_text(
        document, TONE_PLAIN, "Live data peaked at %s%s%s; the plan %s%s.",
        format_bytes((double)record->peak.bytes).text, at.first ? ", at " : "",
        at.first ? describe_measured_location(arena, record, at) : "",
        predicts ? "predicted " : "gave no prediction",
        predicts ? describe_bytes(planned->bytes, planned->certainty, planned->at_least).text : "");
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

static void describe_waits(struct document *document, const struct line_times *times, bool all) {
    struct table *table =
        TABLE_BEGIN(document, {NULL, COLUMN_TEXT}, {NULL, COLUMN_NUMBER}, {NULL, COLUMN_NUMBER});
    const char *const others[] = {"collecting garbage (overlaps the rest)",
                                  "on no line of the script"};
    ranked_vec waits = {0};
    VEC_PUSH(table->arena, waits, (struct ranked){times->record->collecting_seconds, 0});
    VEC_PUSH(table->arena, waits, (struct ranked){times->lines.items[0].seconds, 1});
    for (unsigned kind = TIMED_READ; kind < TIMED_KIND_COUNT; kind++)
        VEC_PUSH(table->arena, waits,
                 (struct ranked){waited_for(times->waits, kind)->seconds, kind});
    VEC_SORT(waits, heaviest_first);
    VEC_EACH (wait, waits) {
        if (wait->weight < fmax(all ? 0 : LEAST_WAIT * times->seconds, 1e-9))
            break;
        table_row(table, 0, 0);
        TABLE_TEXTS(table, TONE_PLAIN,
                    timed_is_wait(wait->index) ? wait_title(wait->index) : others[wait->index],
                    format_seconds(wait->weight).text,
                    format_percent(share_of_time(times, wait->weight)).text);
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
    document_heading(document, 2, "Lines");
    list_measured(document, times, all);
    document_flame(document, "Time by function, loop and line",
                   record_stacks(document->arena, times));
    describe_memory(document, times);
    describe_waits(document, times, all);
}
