#include "view/script/sweep_view.h"

#include "view/memory/memory_view.h"
#include "view/plan/plan_views.h"
#include "view/script/script_view.h"

/* Words. */

static const struct {
    const char *name;
    const char *unit; /* after a value */
    bool is_bytes;
} kinds[SWEEP_KIND_COUNT] = {
    [SWEEP_SCALE] = {"size", ""},
    [SWEEP_EXECUTOR_MEMORY] = {"executor-memory", " executors", true},
    [SWEEP_EXECUTOR_CORES] = {"executor-cores", "-core executors"},
    [SWEEP_CORES] = {"cores", " core"},
    [SWEEP_EXECUTORS] = {"executors", " executor"},
    [SWEEP_HEAP] = {"heap", " heap", true},
};

const char *axis_name(const struct sweep_axis *axis) {
    return axis->argument ? axis->argument : kinds[axis->kind].name;
}

static const char *describe_scale(struct arena *arena, double scale) {
    if (scale == floor(scale))
        return arena_format(arena, "%s×", format_count((int64_t)scale).text);
    char *text = arena_copy_text(arena, format_decimal(scale, 6).text);
    for (size_t length = strlen(text); text[length - 1] == '0';)
        text[--length] = '\0';
    return arena_format(arena, "%s×", text);
}

/* "10×", "16 GB" or "8". */
static const char *describe_value_on(struct arena *arena, const struct sweep_axis *axis,
                                     const struct sweep_point *point) {
    double value = value_on(axis, point);
    if (axis->argument)
        return text_on(axis, point);
    if (axis->kind == SWEEP_SCALE)
        return describe_scale(arena, value);
    return arena_copy_text(arena, kinds[axis->kind].is_bytes ? format_bytes(value).text
                                                             : format_count((int64_t)value).text);
}

/* "10×", "16 GB heap" or "8 executors". */
static const char *describe_setting_on(struct arena *arena, const struct sweep_axis *axis,
                                       const struct sweep_point *point) {
    const char *value = describe_value_on(arena, axis, point);
    if (axis->argument)
        return arena_format(arena, "%s %s", axis->argument, value);
    bool is_count = axis->kind == SWEEP_CORES || axis->kind == SWEEP_EXECUTORS;
    return arena_format(arena, "%s%s%s", value, kinds[axis->kind].unit,
                        is_count ? plural((uint64_t)value_on(axis, point)) : "");
}

static const char *describe_settings_of(struct arena *arena, const struct sweep *sweep,
                                        const struct sweep_point *point,
                                        const struct sweep_axis *except) {
    struct writer *out = writer_to_memory(arena);
    VEC_EACH (axis, sweep->axes)
        if (axis != except)
            write_format(out, "%s%s", out->length ? ", " : "",
                         describe_setting_on(arena, axis, point));
    return writer_text(out);
}

static void widen(int64_t *least, int64_t *most, int64_t value) {
    *least = value < *least ? value : *least;
    *most = value > *most ? value : *most;
}

static string_vec sweep_notes(struct arena *arena, const struct sweep *sweep) {
    struct machine least = sweep->script->machine, most = least;
    VEC_EACH (point, sweep->points) {
        widen(&least.heap, &most.heap, point->machine.heap);
        widen(&least.cores, &most.cores, point->machine.cores);
        widen(&least.executors, &most.executors, point->machine.executors);
        widen(&least.executor_memory, &most.executor_memory, point->machine.executor_memory);
        widen(&least.executor_cores, &most.executor_cores, point->machine.executor_cores);
    }
    string_vec notes = {0};
    VEC_PUSH(arena, notes, describe_machines(arena, sweep->script, &least, &most));
    VEC_PUSH(arena, notes,
             arena_format(arena, "Times are forecasts%s.%s",
                          sweep->is_nominal ? " at nominal rates" : " from a measured run",
                          sweep->uses_cluster ? " The cluster is modelled, not measured." : ""));
    return notes;
}

/* Plots. */

static int leftmost_first(const void *left, const void *right) {
    return ORDER(((const struct plot_point *)left)->x, ((const struct plot_point *)right)->x);
}

static const char *label_of(struct arena *arena, const struct sweep_axis *axis,
                            const struct sweep_point *point) {
    const char *value = describe_value_on(arena, axis, point);
    return axis->kind == SWEEP_SCALE && point->input_bytes > 0
               ? arena_format(arena, "%s (%s)", value, format_bytes(point->input_bytes).text)
               : value;
}

static struct plot_curve curve_from(struct arena *arena, const struct sweep *sweep,
                                    const struct sweep_axis *axis,
                                    const struct sweep_point *first) {
    struct plot_curve curve = {describe_settings_of(arena, sweep, first, axis)};
    uint32_t on_spark = 0;
    for (uint32_t step = 0; step < axis->values.count; step++) {
        const struct sweep_point *point = first + (size_t)step * axis->stride;
        if (!(point->seconds > 0) || !isfinite(point->seconds))
            continue;
        VEC_PUSH(arena, curve.points,
                 (struct plot_point){value_on(axis, point),
                                     label_of(arena, axis, point),
                                     {point->seconds, point->seconds, point->seconds}});
        on_spark += point->distributed > 0;
    }
    VEC_SORT(curve.points, leftmost_first);
    curve.note = !on_spark ? "all local"
                 : on_spark == curve.points.count
                     ? "on Spark"
                     : arena_format(arena, "%u of %u on Spark", on_spark, curve.points.count);
    return curve;
}

/* The points share their doubts, so whiskers would only hide how they differ. */
static const char *describe_doubt(struct arena *arena, const struct sweep *sweep) {
    double least = 1, most = 1;
    VEC_EACH (point, sweep->points) {
        least = point->seconds > 0 ? fmin(least, point->low_seconds / point->seconds) : least;
        most = point->seconds > 0 ? fmax(most, point->high_seconds / point->seconds) : most;
    }
    return arena_format(
        arena, "A run may take from %s times as long to %s.", format_decimal(least, 2).text,
        isfinite(most) ? arena_format(arena, "%s times", format_decimal(most, 1).text)
                       : "any longer");
}

const struct plot *sweep_plot(struct arena *arena, const struct sweep *sweep,
                              const struct sweep_axis *axis) {
    struct plot *plot = NEW_WITH(
        arena, struct plot, arena_format(arena, "%s: time by %s", sweep->name, axis_name(axis)),
        sweep_notes(arena, sweep), axis_name(axis), "forecast time");
    uint32_t drawn = 0;
    bool has_span = false;
    VEC_EACH (first, sweep->points) {
        if (step_on(axis, first) || plot->curves.count == MOST_CURVES)
            continue;
        struct plot_curve curve = curve_from(arena, sweep, axis, first);
        if (!curve.points.count)
            continue;
        VEC_PUSH(arena, plot->curves, curve);
        drawn += curve.points.count;
        has_span |= curve.points.items[0].x != VEC_LAST(curve.points).x;
    }
    VEC_PUSH(arena, plot->notes, describe_doubt(arena, sweep));
    if (drawn < sweep->points.count)
        VEC_PUSH(arena, plot->notes,
                 arena_format(arena, "%u of %u points run out of memory, or have no room here.",
                              sweep->points.count - drawn, sweep->points.count));
    return has_span ? plot : NULL;
}

/* Tables, and the map. */

enum { WIDEST_LINE = 72 };

static const char *describe_data(struct arena *arena, const struct sweep_point *point) {
    return point->input_bytes < 0 ? ""
                                  : arena_copy_text(arena, format_bytes(point->input_bytes).text);
}

/* In the script itself, the number is enough. */
static const char *describe_first(struct arena *arena, const struct sweep *sweep,
                                  const struct sweep_point *point) {
    if (text_equal(point->file, sweep->name))
        return arena_format(arena, "line %u", point->line);
    return arena_format(arena, "%s:%u", path_name(point->file), point->line);
}

static const char *describe_peak_of(struct arena *arena, const struct sweep_point *point) {
    return arena_format(arena, "peak %s%s", describe_need(point->peak).text,
                        point->is_tight ? ", may run out" : "");
}

static enum tone tone_of(const struct sweep_point *point) {
    return point->runs_out ? TONE_BAD : point->distributed ? TONE_DISTRIBUTED : TONE_GOOD;
}

static const char *describe_outcome(struct arena *arena, const struct sweep_point *point) {
    if (point->runs_out)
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
                     arena_format(arena, "%s:%u: %s", point->file, point->line,
                                  text_on_one_line(arena, point->text, WIDEST_LINE)));
    return lines;
}

static const char *describe_time(struct arena *arena, const struct sweep_point *point) {
    if (point->seconds < 0)
        return NULL;
    const char *time = arena_format(arena, "about %s", describe_duration(point->seconds).text);
    if (point->uncached_share <= 0)
        return time;
    return arena_format(arena, "%s, %s uncached", time, format_percent(point->uncached_share).text);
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
               ? describe_setting_on(arena, axis_across(sweep), point)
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
    VEC(const struct sweep_axis *) axes;
    struct table *table;
};

static struct labelled_table begin_labelled(struct document *document, const struct sweep *sweep,
                                            const struct sweep_axis *except, bool with_executors,
                                            const struct column *own, size_t count) {
    struct labelled_table labelled = {0};
    struct column *columns = NEW_ARRAY(document->arena, struct column, sweep->axes.count + count);
    VEC_EACH (axis, sweep->axes) {
        if (axis == except || (is_about_executors(axis->kind) && !with_executors))
            continue;
        columns[labelled.axes.count] =
            (struct column){axis->kind == SWEEP_SCALE ? "rows" : axis_name(axis), COLUMN_NUMBER};
        VEC_PUSH(document->arena, labelled.axes, axis);
    }
    memcpy(columns + labelled.axes.count, own, count * sizeof *own);
    labelled.table = table_begin(document, columns, labelled.axes.count + count);
    return labelled;
}

/* Without a point, the row goes on with the one above it. */
static void begin_row(const struct labelled_table *labelled, const struct sweep_point *point) {
    struct table *table = labelled->table;
    table_row(table, 0, 0);
    VEC_EACH (axis, labelled->axes)
        table_text(table, TONE_STRONG, point ? describe_value_on(table->arena, *axis, point) : "");
}

/* What the table and the map say of a point: its outcome, its peak, its time and its first line. */
static struct map_cell cell_of(struct arena *arena, const struct sweep *sweep,
                               const struct sweep_point *point) {
    const char *first =
        point->file ? arena_format(arena, "first: %s", describe_first(arena, sweep, point)) : NULL;
    return (struct map_cell){{describe_outcome(arena, point), describe_peak_of(arena, point),
                              describe_time(arena, point), first},
                             point->text,
                             tone_of(point)};
}

static void add_rows(const struct labelled_table *labelled, const struct sweep *sweep,
                     const struct sweep_point *points) {
    enum { ROWS_OF_A_POINT = 3 };
    struct table *table = labelled->table;
    for (int row = 0; row < ROWS_OF_A_POINT; row++) {
        begin_row(labelled, row ? NULL : points);
        table_text(table, TONE_PLAIN, row ? "" : describe_data(table->arena, points));
        for (const struct sweep_point *point = points; point < points + count_across(sweep);
             point++) {
            const char *text = cell_of(table->arena, sweep, point).lines[row];
            bool names_line = !row && point->file;
            table_cell(table, tone_of(point), "%s%s%s", text ? text : "", names_line ? ", " : "",
                       names_line ? describe_first(table->arena, sweep, point) : "");
        }
    }
}

static void describe_points(struct document *document, const struct sweep *sweep) {
    uint32_t across = count_across(sweep);
    struct column *columns = NEW_ARRAY(document->arena, struct column, 1 + across);
    columns[0] = (struct column){"inputs", COLUMN_NUMBER};
    for (uint32_t at = 0; at < across; at++)
        columns[1 + at].title = title_across(document->arena, sweep, at);
    struct labelled_table labelled =
        begin_labelled(document, sweep, axis_across(sweep), true, columns, 1 + across);
    labelled.table->is_map = true;
    for (uint32_t at = 0; at < sweep->points.count; at += across)
        add_rows(&labelled, sweep, sweep->points.items + at);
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
    const struct column columns[] = {
        {"of those listed", COLUMN_NUMBER},
        {"to run locally", COLUMN_NUMBER},
        {sweep->script->python ? "set in the environment" : "not to evict", COLUMN_NUMBER}};
    document_heading(document, 2, "Smallest heap");
    struct labelled_table labelled =
        begin_labelled(document, sweep, heaps, false, columns + !heaps, COUNT_OF(columns) - !heaps);
    struct table *table = labelled.table;
    sweep_choices choices = smallest_heaps(arena, sweep);
    VEC_EACH (choice, choices) {
        begin_row(&labelled, choice->first);
        if (heaps)
            table_text(table, choice->chosen ? TONE_GOOD : TONE_QUIET,
                       choice->chosen ? describe_value_on(arena, heaps, choice->chosen) : "none");
        const struct heaps *advised = &choice->largest->heaps;
        add_heap(table, advised->without_spark);
        if (sweep->script->python && advised->to_run.megabytes > 0)
            table_cell(table, TONE_PLAIN, "JAVA_TOOL_OPTIONS=-Xmx%s",
                       describe_heap_setting(advised->to_run.megabytes).text);
        else
            add_heap(table, advised->without_spark.is_too_large ? advised->without_spark
                                                                : advised->without_eviction);
    }
    table_finish(table);
}

static void describe_largest(struct document *document, const struct sweep *sweep,
                             const struct sweep_axis *argument) {
    struct arena *arena = document->arena;
    const struct column columns[] = {{argument->argument, COLUMN_NUMBER}, {NULL}};
    document_heading(document, 2, "Largest %s that runs locally", argument->argument);
    struct labelled_table labelled =
        begin_labelled(document, sweep, argument, false, columns, COUNT_OF(columns));
    struct table *table = labelled.table;
    sweep_choices choices = largest_values(arena, sweep, argument);
    VEC_EACH (choice, choices) {
        const struct sweep_point *point = choice->chosen;
        const char *value = point ? describe_value_on(arena, argument, point) : NULL;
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
        map.cells[at] = cell_of(arena, sweep, point);
    }
    return map;
}
