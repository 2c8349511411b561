#include "view/script/sweep_view.h"

#include "base/text.h"
#include "view/memory/memory_brief.h"
#include "view/plan/forecast_view.h"
#include "view/plan/sizes.h"

enum { WIDEST_LINE = 72 };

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
        arena, "peak %s%s",
        describe_bytes(point->peak_bytes, point->certainty, point->peak_is_bound).text,
        point->is_tight ? ", may run out" : "");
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

static const char *describe_time(struct arena *arena, const struct sweep_point *point) {
    if (point->seconds < 0)
        return NULL;
    const char *time = arena_format(arena, "about %s", describe_duration(point->seconds).text);
    return point->uncached_share > 0 ? arena_format(arena, "%s, %s uncached", time,
                                                    format_percent(point->uncached_share).text)
                                     : time;
}

/* Machines stand side by side, and sizes and arguments one below the other. */
static const struct sweep_axis *axis_across(const struct sweep *sweep) {
    return VEC_LAST(sweep->axes).kind > SWEEP_ARGUMENT ? &VEC_LAST(sweep->axes) : NULL;
}

static uint32_t count_across(const struct sweep *sweep) {
    return axis_across(sweep) ? axis_across(sweep)->values.count : 1;
}

static const char *title_across(struct arena *arena, const struct sweep *sweep, uint32_t column) {
    const struct sweep_point *point = &sweep->points.items[column];
    return axis_across(sweep)
               ? describe_setting_on(arena, sweep, axis_across(sweep), point)
               : arena_format(arena, "%s heap", format_bytes((double)point->machine.heap).text);
}

static const char *title_of(struct arena *arena, const struct sweep *sweep) {
    const char *title = arena_format(arena, "%s: by", sweep->name);
    VEC_EACH (axis, sweep->axes)
        title = arena_format(arena, "%s%s %s", title,
                             axis == sweep->axes.items        ? ""
                             : axis == &VEC_LAST(sweep->axes) ? " and"
                                                              : ",",
                             axis_name(axis));
    return title;
}

/* A table whose first columns tell its rows apart. */
struct labelled_table {
    const struct sweep *sweep;
    VEC(const struct sweep_axis *) axes;
    VEC(struct column) columns;
    struct table *table;
};

static struct labelled_table labels_for(struct arena *arena, const struct sweep *sweep,
                                        const struct sweep_axis *except, bool with_executors) {
    struct labelled_table labelled = {sweep};
    VEC_EACH (axis, sweep->axes) {
        if (axis == except || (is_about_executors(axis->kind) && !with_executors))
            continue;
        VEC_PUSH(arena, labelled.axes, axis);
        VEC_PUSH(
            arena, labelled.columns,
            (struct column){axis->kind == SWEEP_SCALE ? "rows" : axis_name(axis), COLUMN_NUMBER});
    }
    return labelled;
}

/* Without a point, the row goes on with the one above it. */
static void begin_row(const struct labelled_table *labelled, const struct sweep_point *point) {
    struct table *table = labelled->table;
    table_row(table, 0, 0);
    VEC_EACH (axis, labelled->axes)
        table_text(table, TONE_STRONG,
                   point ? describe_value_on(table->arena, labelled->sweep, *axis, point) : "");
}

static void add_rows(const struct labelled_table *labelled, const struct sweep_point *points) {
    struct table *table = labelled->table;
    struct arena *arena = table->arena;
    const struct sweep_point *end = points + count_across(labelled->sweep);
    begin_row(labelled, points);
    table_text(table, TONE_PLAIN, describe_data(arena, points));
    for (const struct sweep_point *point = points; point < end; point++)
        table_cell(table, tone_of(point), "%s%s%s", describe_outcome(arena, point),
                   point->file ? ", " : "",
                   point->file ? describe_first_briefly(arena, labelled->sweep, point) : "");
    begin_row(labelled, NULL);
    table_text(table, TONE_PLAIN, "");
    for (const struct sweep_point *point = points; point < end; point++)
        table_text(table, tone_of(point), describe_peak_of(arena, point));
    begin_row(labelled, NULL);
    table_text(table, TONE_PLAIN, "");
    for (const struct sweep_point *point = points; point < end; point++)
        table_text(table, tone_of(point), point->seconds < 0 ? "" : describe_time(arena, point));
}

static void describe_points(struct document *document, const struct sweep *sweep) {
    struct arena *arena = document->arena;
    struct labelled_table labelled = labels_for(arena, sweep, axis_across(sweep), true);
    VEC_PUSH(arena, labelled.columns, (struct column){"inputs", COLUMN_NUMBER});
    for (uint32_t at = 0; at < count_across(sweep); at++)
        VEC_PUSH(arena, labelled.columns, (struct column){title_across(arena, sweep, at)});
    labelled.table = table_begin(document, labelled.columns.items, labelled.columns.count);
    labelled.table->is_map = true;
    for (uint32_t at = 0; at < sweep->points.count; at += count_across(sweep))
        add_rows(&labelled, sweep->points.items + at);
    table_finish(labelled.table);
}

static void add_heap(struct table *table, struct heap_advice heap) {
    table_text(table, TONE_PLAIN,
               heap.is_too_large     ? "over 1 TB"
               : heap.megabytes <= 0 ? "unknown"
                                     : describe_advised_heap(table->arena, heap));
}

static void describe_heaps(struct document *document, const struct sweep *sweep) {
    struct arena *arena = document->arena;
    const struct sweep_axis *heaps = sweep_axis_of(sweep, SWEEP_HEAP);
    struct labelled_table labelled = labels_for(arena, sweep, heaps, false);
    const char *titles[] = {"of those listed", "to run locally",
                            sweep->script->python ? "set in the environment" : "not to evict"};
    for (size_t at = !heaps; at < COUNT_OF(titles); at++)
        VEC_PUSH(arena, labelled.columns, (struct column){titles[at], COLUMN_NUMBER});
    document_heading(document, 2, "Smallest heap");
    struct table *table = labelled.table =
        table_begin(document, labelled.columns.items, labelled.columns.count);
    sweep_choices choices = smallest_heaps(arena, sweep);
    VEC_EACH (choice, choices) {
        begin_row(&labelled, choice->first);
        if (heaps)
            table_text(table, choice->chosen ? TONE_GOOD : TONE_QUIET,
                       choice->chosen ? describe_value_on(arena, sweep, heaps, choice->chosen)
                                      : "none");
        add_heap(table, choice->largest->heaps.without_spark);
        double megabytes = choice->largest->heaps.to_run.megabytes;
        if (sweep->script->python && megabytes > 0)
            table_cell(table, TONE_PLAIN, "JAVA_TOOL_OPTIONS=-Xmx%s",
                       describe_heap_setting(megabytes).text);
        else
            add_heap(table, choice->largest->heaps.without_spark.is_too_large
                                ? choice->largest->heaps.without_spark
                                : choice->largest->heaps.without_eviction);
    }
    table_finish(table);
}

static void describe_largest(struct document *document, const struct sweep *sweep,
                             const struct sweep_axis *argument) {
    struct arena *arena = document->arena;
    struct labelled_table labelled = labels_for(arena, sweep, argument, false);
    VEC_PUSH(arena, labelled.columns, (struct column){argument->argument, COLUMN_NUMBER});
    VEC_PUSH(arena, labelled.columns, (struct column){NULL, COLUMN_TEXT});
    document_heading(document, 2, "Largest %s that runs locally", argument->argument);
    struct table *table = labelled.table =
        table_begin(document, labelled.columns.items, labelled.columns.count);
    sweep_choices choices = largest_values(arena, sweep, argument);
    VEC_EACH (choice, choices) {
        const struct sweep_point *point = choice->chosen;
        const char *value = point ? describe_value_on(arena, sweep, argument, point) : NULL;
        bool is_local = point && !point->distributed;
        begin_row(&labelled, choice->first);
        table_text(table, is_local ? TONE_GOOD : TONE_QUIET, is_local ? value : "none");
        if (point && !is_local)
            table_cell(table, TONE_DISTRIBUTED, "%s with up to %s", describe_outcome(arena, point),
                       value);
    }
    table_finish(table);
}

static void describe_plots(struct document *document, const struct sweep *sweep) {
    VEC_EACH (axis, sweep->axes) {
        const struct plot *plot = sweep_plot(document->arena, sweep, axis);
        if (plot) {
            document_heading(document, 2, "Time by %s", axis_name(axis));
            document_plot(document, plot);
        }
    }
}

void describe_sweep(struct document *document, const struct sweep *sweep) {
    struct arena *arena = document->arena;
    document_heading(document, 1, "%s", title_of(arena, sweep));
    string_vec notes = sweep_notes(arena, sweep), lines = quoted_lines(arena, sweep);
    VEC_EACH (note, notes)
        document_text(document, TONE_QUIET, "%s", *note);
    describe_points(document, sweep);
    if (lines.count)
        document_heading(document, 2, "First to go to Spark");
    VEC_EACH (line, lines)
        document_text(document, TONE_PLAIN, "%s", *line);
    describe_heaps(document, sweep);
    VEC_EACH (axis, sweep->axes)
        if (axis->argument)
            describe_largest(document, sweep, axis);
    if (document_shows_plots(document))
        describe_plots(document, sweep);
}

struct outcome_map sweep_map(struct arena *arena, const struct sweep *sweep) {
    uint32_t columns = count_across(sweep), rows = sweep->points.count / columns;
    struct outcome_map map = {title_of(arena, sweep),
                              rows,
                              columns,
                              NEW_ARRAY(arena, struct map_cell, rows),
                              NEW_ARRAY(arena, const char *, columns),
                              NEW_ARRAY(arena, struct map_cell, sweep->points.count),
                              quoted_lines(arena, sweep)};
    string_vec notes = sweep_notes(arena, sweep);
    VEC_EACH (note, notes)
        VEC_PUSH(arena, map.notes, *note);
    for (uint32_t at = 0; at < sweep->points.count; at++) {
        const struct sweep_point *point = &sweep->points.items[at];
        const char *row = describe_settings_of(arena, sweep, point, axis_across(sweep));
        const char *data = describe_data(arena, point);
        map.row_labels[at / columns] = (struct map_cell){{*row ? row : data, *row ? data : NULL}};
        map.column_labels[at % columns] = title_across(arena, sweep, at % columns);
        map.cells[at] = (struct map_cell){
            {describe_outcome(arena, point), describe_peak_of(arena, point),
             describe_time(arena, point),
             point->file
                 ? arena_format(arena, "first: %s", describe_first_briefly(arena, sweep, point))
                 : NULL},
            point->text,
            tone_of(point)};
    }
    return map;
}
