#include "view/script/sweep_view.h"

#include <math.h>

#include "base/text.h"
#include "view/plan/sizes.h"

enum { WIDEST_LINE = 72 };

static const char *describe_scale(struct arena *arena, double scale) {
    if (scale == floor(scale))
        return arena_format(arena, "%s×", format_count((int64_t)scale).text);
    char *text = arena_copy_text(arena, format_decimal(scale, 6).text);
    for (size_t length = strlen(text); text[length - 1] == '0';)
        text[--length] = '\0';
    return arena_format(arena, "%s×", text);
}

static const char *describe_data(struct arena *arena, const struct sweep_point *point) {
    return point->input_bytes < 0 ? ""
                                  : arena_copy_text(arena, format_bytes(point->input_bytes).text);
}

static const char *describe_first(struct arena *arena, const struct sweep_point *point) {
    return point->file ? arena_format(arena, "%s:%u", point->file, point->line) : NULL;
}

/* In the script itself, the number is enough. */
static const char *describe_first_briefly(struct arena *arena, const struct sweep *sweep,
                                          const struct sweep_point *point) {
    if (text_equal(point->file, sweep->name))
        return arena_format(arena, "line %u", point->line);
    const char *slash = strrchr(point->file, '/');
    return arena_format(arena, "%s:%u", slash ? slash + 1 : point->file, point->line);
}

static const char *describe_peak_of(struct arena *arena, const struct sweep_point *point) {
    return arena_format(
        arena, "peak %s",
        describe_bytes(point->peak_bytes, point->certainty, point->peak_is_bound).text);
}

static enum tone tone_of(const struct sweep_point *point) {
    return point->runs_out ? TONE_BAD : point->distributed ? TONE_DISTRIBUTED : TONE_GOOD;
}

static const char *describe_outcome(struct arena *arena, const struct sweep_point *point) {
    if (tone_of(point) == TONE_BAD)
        return "out of memory";
    return point->distributed
               ? arena_format(arena, "%s on Spark", format_count(point->distributed).text)
               : "all local";
}

/* The points that name a line for the first time. */
static bool is_new_line(const struct sweep *sweep, const struct sweep_point *point) {
    for (const struct sweep_point *earlier = sweep->points.items; earlier < point; earlier++)
        if (earlier->file && point->file && earlier->line == point->line &&
            text_equal(earlier->file, point->file))
            return false;
    return point->file != NULL;
}

static string_vec quoted_lines(struct arena *arena, const struct sweep *sweep) {
    string_vec lines = {0};
    VEC_EACH (point, sweep->points)
        if (is_new_line(sweep, point))
            VEC_PUSH(arena, lines,
                     arena_format(arena, "%s: %s", describe_first(arena, point),
                                  text_on_one_line(arena, point->text, WIDEST_LINE)));
    return lines;
}

static void add_rows(struct table *table, const struct sweep *sweep,
                     const struct sweep_point *points) {
    struct arena *arena = table->arena;
    table_row(table, 0, 0);
    table_text(table, TONE_STRONG, describe_scale(arena, points->scale));
    table_text(table, TONE_PLAIN, describe_data(arena, points));
    for (const struct sweep_point *point = points; point < points + sweep->heap_count; point++)
        table_cell(table, tone_of(point), "%s%s%s", describe_outcome(arena, point),
                   point->file ? ", " : "",
                   point->file ? describe_first_briefly(arena, sweep, point) : "");
    table_row(table, 0, 0);
    table_text(table, TONE_PLAIN, "");
    table_text(table, TONE_PLAIN, "");
    for (const struct sweep_point *point = points; point < points + sweep->heap_count; point++)
        table_text(table, tone_of(point), describe_peak_of(arena, point));
}

void describe_sweep(struct document *document, const struct sweep *sweep, const char *settings) {
    struct arena *arena = document->arena;
    struct column *columns = NEW_ARRAY(arena, struct column, sweep->heap_count + 2);
    columns[0] = (struct column){"rows", COLUMN_NUMBER};
    columns[1] = (struct column){"inputs", COLUMN_NUMBER};
    for (uint32_t at = 0; at < sweep->heap_count; at++)
        columns[at + 2].title =
            arena_format(arena, "%s heap", format_bytes(sweep->points.items[at].heap).text);
    document_heading(document, 1, "%s: size against heap", sweep->name);
    document_text(document, TONE_QUIET, "%s", settings);
    struct table *table = table_begin(document, columns, sweep->heap_count + 2);
    table->is_map = true;
    for (uint32_t at = 0; at < sweep->points.count; at += sweep->heap_count)
        add_rows(table, sweep, sweep->points.items + at);
    table_finish(table);
    string_vec lines = quoted_lines(arena, sweep);
    if (lines.count)
        document_heading(document, 2, "First to go to Spark");
    VEC_EACH (line, lines)
        document_text(document, TONE_PLAIN, "%s", *line);
}

struct outcome_map sweep_map(struct arena *arena, const struct sweep *sweep, const char *settings) {
    uint32_t columns = sweep->heap_count, rows = sweep->points.count / columns;
    struct outcome_map map = {arena_format(arena, "%s: size against heap", sweep->name),
                              "rows",
                              "heap of the driver",
                              rows,
                              columns,
                              NEW_ARRAY(arena, struct map_cell, rows),
                              NEW_ARRAY(arena, const char *, columns),
                              NEW_ARRAY(arena, struct map_cell, sweep->points.count),
                              quoted_lines(arena, sweep)};
    VEC_PUSH(arena, map.notes, settings);
    for (uint32_t at = 0; at < sweep->points.count; at++) {
        const struct sweep_point *point = &sweep->points.items[at];
        map.row_labels[at / columns] =
            (struct map_cell){{describe_scale(arena, point->scale), describe_data(arena, point)}};
        map.column_labels[at % columns] = arena_copy_text(arena, format_bytes(point->heap).text);
        map.cells[at] = (struct map_cell){
            {describe_outcome(arena, point), describe_peak_of(arena, point),
             point->file
                 ? arena_format(arena, "first: %s", describe_first_briefly(arena, sweep, point))
                 : NULL},
            point->text,
            tone_of(point)};
    }
    return map;
}

void json_put_sweep(struct json *json, const struct sweep *sweep) {
    json_open_array(json, "sweep");
    VEC_EACH (point, sweep->points) {
        json_open_row(json, NULL);
        json_put_amount(json, "scale", point->scale);
        json_put_amount(json, "heap_mb", round(point->heap / MEGABYTE));
        json_put_amount(json, "input_bytes", point->input_bytes);
        json_put_bool(json, "local", !point->distributed);
        json_put_integer(json, "distributed", point->distributed);
        json_put_amount(json, "peak_bytes", round(point->peak_bytes));
        json_put_bool(json, "at_least", point->peak_is_bound);
        json_put_bool(json, "out_of_memory", tone_of(point) == TONE_BAD);
        if (point->file)
            json_put_lines(json, point->file, point->line, point->last_line, point->text);
        else
            json_put_null(json, "source");
        json_close(json);
    }
    json_close(json);
}
