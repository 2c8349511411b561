/* The difference of two records, as a document and as JSON. */
#include "view/record/record_view.h"

enum { ROWS_SHOWN = 15, TEXT_WIDTH = 60 };

static const char *place_name(const struct line_time *line) {
    return line->is_remote || (line->ran_on >> EXEC_SPARK & 1) ? "on Spark" : "local";
}

static const char *shape_of(struct arena *arena, const struct line_time *line) {
    return line->result.largest ? describe_extent(arena, line->result.largest) : "no matrix";
}

static struct table *remark_row(struct table *table) {
    table_row(table, 0, 0);
    TABLE_TEXTS(table, TONE_PLAIN, "", "", "", "", "");
    return table;
}

static void add_pair(struct table *table, const struct record_diff *diff,
                     const struct timed_pair *pair) {
    struct arena *arena = table->arena;
    const struct line_time *old = pair->old, *new = pair->new, *line = new ? new : old;
    const struct run_record *record = (new ? diff->new : diff->old)->record;
    bool is_slower = pair->changes & LINE_SLOWER, is_faster = pair->changes & LINE_FASTER;
    enum tone tone = is_slower ? TONE_BAD : is_faster ? TONE_GOOD : TONE_QUIET;
    const char *pace = is_slower ? "slower" : is_faster ? "faster" : "";
    table_line(table, 0, tone, "%s", !old ? "new" : !new ? "gone" : pace);
    TABLE_TEXTS(table, TONE_PLAIN, describe_measured_location(arena, record, line->location),
                old ? format_seconds(old->seconds).text : "",
                new ? format_seconds(new->seconds).text : "");
    table_cell(table, tone, "%s%s", pair->gain > 0 ? "-" : "+",
               format_seconds(fabs(pair->gain)).text);
    table_text(table, TONE_PLAIN, text_on_one_line(arena, measured_text(record, line), TEXT_WIDTH));
    if (!old || !new)
        return;
    if (pair->changes & LINE_EDITED)
        table_cell(remark_row(table), TONE_NOTE, "└ was: %s",
                   text_on_one_line(arena, measured_text(diff->old->record, old), TEXT_WIDTH));
    if (pair->changes & LINE_PLACE)
        table_cell(remark_row(table), TONE_DISTRIBUTED, "└ %s → %s", place_name(old),
                   place_name(new));
    bool by_trips = old->trips != new->trips;
    if (pair->changes & LINE_RUNS)
        table_cell(remark_row(table), TONE_NOTE, "└ %s → %s %s",
                   format_runs(by_trips ? old->trips : old->runs).text,
                   format_runs(by_trips ? new->trips : new->runs).text,
                   by_trips ? "trips" : "runs");
    if (pair->changes & LINE_SHAPE)
        table_cell(remark_row(table), TONE_NOTE, "└ %s → %s", shape_of(arena, old),
                   shape_of(arena, new));
}

void describe_record_diff(struct document *document, const struct record_diff *diff, bool all) {
    struct arena *arena = document->arena;
    document_text(document, TONE_STRONG, "The old run %s, and the new one %s.",
                  describe_run_end(arena, diff->old), describe_run_end(arena, diff->new));
    document_text(document, TONE_PLAIN, "Live data peaked at %s, and now at %s.",
                  format_bytes((double)diff->old->record->peak.bytes).text,
                  format_bytes((double)diff->new->record->peak.bytes).text);
    uint32_t count = all ? diff->pairs.count : diff->changed;
    if (!diff->changed)
        document_text(document, TONE_GOOD,
                      "No line changed its runs, shape or place, or its time by %s times and %s "
                      "of the run.",
                      format_decimal(TIME_FACTOR, 1).text, format_percent(TIME_SHARE).text);
    if (!count)
        return;
    document_heading(document, 2, "Lines, worst first");
    struct table *table =
        TABLE_BEGIN(document, {"", COLUMN_TEXT}, {"line", COLUMN_TEXT}, {"old", COLUMN_NUMBER},
                    {"new", COLUMN_NUMBER}, {"change", COLUMN_NUMBER}, {"script", COLUMN_CODE});
    /* Where some are left out, it is those in the middle, whose time moved least. */
    uint32_t first = 0, end = count;
    while (first < end && (all || first + count - end < ROWS_SHOWN)) {
        if (fabs(diff->pairs.items[first].gain) >= fabs(diff->pairs.items[end - 1].gain))
            first++;
        else
            end--;
    }
    for (uint32_t at = 0; at < count; at++)
        if (at < first || at >= end)
            add_pair(table, diff, &diff->pairs.items[at]);
    table_finish(table);
    document_more(document, end - first, "changed line");
}

static void put_totals(struct json *json, const char *key, const struct line_times *times) {
    json_open_row(json, key);
    json_put_string(json, "state", run_state_name(times->record->state));
    json_put_amount(json, "seconds", times->seconds);
    json_put_integer(json, "peak_bytes", times->record->peak.bytes);
    json_close(json);
}

void record_diff_json(struct json *json, const struct record_diff *diff) {
    static const char *const names[LINE_CHANGE_COUNT] = {"slower", "faster", "added", "removed",
                                                         "edited", "runs",   "shape", "place"};
    json_put_bool(json, "same", record_diff_is_same(diff));
    put_totals(json, "old", diff->old);
    put_totals(json, "new", diff->new);
    json_open_array(json, "changes");
    VEC_RANGE (pair, diff->pairs, 0, diff->changed) {
        json_open_object(json, NULL);
        json_open_list(json, "changes");
        for (unsigned bit = 0; bit < LINE_CHANGE_COUNT; bit++)
            if (pair->changes >> bit & 1)
                json_put_string(json, NULL, names[bit]);
        json_close(json);
        record_line_json(json, "old", diff->old->record, pair->old);
        record_line_json(json, "new", diff->new->record, pair->new);
        json_close(json);
    }
    json_close(json);
}
