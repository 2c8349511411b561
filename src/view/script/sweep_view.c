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
    [SWEEP_SCALE] = {"size", " rows"},
    [SWEEP_EXECUTOR_MEMORY] = {"executor-memory", " executors", true},
    [SWEEP_EXECUTOR_CORES] = {"executor-cores", "-core executors"},
    [SWEEP_CORES] = {"cores", " core"},
    [SWEEP_EXECUTORS] = {"executors", " executor"},
    [SWEEP_HEAP] = {"heap", " heap", true},
};

const char *axis_name(const struct sweep_axis *axis) {
    return axis->argument ? axis->argument : kinds[axis->kind].name;
}

/* "10×", "16 GB" or "8". */
static const char *describe_value_on(struct arena *arena, const struct sweep_axis *axis,
                                     const struct sweep_point *point) {
    double value = value_on(axis, point);
    if (axis->argument)
        return text_on(axis, point);
    if (axis->kind == SWEEP_SCALE)
        return value == floor(value) ? arena_format(arena, "%s×", format_count((int64_t)value).text)
                                     : arena_format(arena, "%g×", value);
    return arena_copy_text(arena, kinds[axis->kind].is_bytes ? format_bytes(value).text
                                                             : format_count((int64_t)value).text);
}

/* "10× rows", "16 GB heap" or "8 executors". */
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
                                        const struct sweep_axis *except, bool with_executors) {
    struct writer *out = writer_to_memory(arena);
    VEC_EACH (axis, sweep->axes)
        if (axis != except && (with_executors || !is_about_executors(axis->kind)))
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
    struct plot_curve curve = {describe_settings_of(arena, sweep, first, axis, true)};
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

static struct map_cell cell_of(struct arena *arena, const struct sweep *sweep,
                               const struct sweep_point *point) {
    const char *outcome = describe_outcome(arena, point), *time = NULL;
    /* In the script itself, the number is enough. */
    if (point->file && text_equal(point->file, sweep->name))
        outcome = arena_format(arena, "%s, line %u", outcome, point->line);
    else if (point->file)
        outcome = arena_format(arena, "%s, %s:%u", outcome, path_name(point->file), point->line);
    const char *peak = arena_format(arena, "peak %s%s", describe_need(point->peak).text,
                                    point->is_tight ? ", may run out" : "");
    if (point->seconds >= 0)
        time = arena_format(arena, "about %s", describe_duration(point->seconds).text);
    if (time && point->uncached_share > 0)
        time = arena_format(arena, "%s, %s uncached", time,
                            format_percent(point->uncached_share).text);
    enum tone tone = point->runs_out ? TONE_BAD : point->distributed ? TONE_DISTRIBUTED : TONE_GOOD;
    return (struct map_cell){{outcome, peak, time}, point->text, tone};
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

/* Machines stand side by side, and sizes and arguments one below the other. */
struct outcome_map sweep_map(struct arena *arena, const struct sweep *sweep) {
    const struct sweep_axis *across =
        VEC_LAST(sweep->axes).kind > SWEEP_ARGUMENT ? &VEC_LAST(sweep->axes) : NULL;
    uint32_t columns = across ? across->values.count : 1, rows = sweep->points.count / columns;
    struct outcome_map map = {title_of(arena, sweep),
                              rows,
                              columns,
                              NEW_ARRAY(arena, struct map_cell, rows),
                              NEW_ARRAY(arena, const char *, columns),
                              NEW_ARRAY(arena, struct map_cell, sweep->points.count),
                              sweep_notes(arena, sweep)};
    VEC_EACH (point, sweep->points) {
        struct map_cell *label = &map.row_labels[point->index / columns];
        label->lines[0] = describe_settings_of(arena, sweep, point, across, true);
        if (point->input_bytes >= 0)
            label->lines[*label->lines[0] != '\0'] =
                arena_format(arena, "inputs %s", format_bytes(point->input_bytes).text);
        map.column_labels[point->index % columns] =
            describe_setting_on(arena, across ? across : &(struct sweep_axis){SWEEP_HEAP}, point);
        map.cells[point->index] = cell_of(arena, sweep, point);
        if (is_new_line(sweep, point))
            VEC_PUSH(arena, map.notes,
                     arena_format(arena, "First to go to Spark: %s:%u: %s", point->file,
                                  point->line, text_on_one_line(arena, point->text, WIDEST_LINE)));
    }
    return map;
}

static void describe_map(struct document *document, const struct outcome_map *map) {
    struct column *columns = NEW_ARRAY(document->arena, struct column, 1 + map->column_count);
    for (uint32_t at = 0; at < map->column_count; at++)
        columns[1 + at].title = map->column_labels[at];
    document_heading(document, 1, "%s", map->title);
    struct table *table = table_begin(document, columns, 1 + map->column_count);
    table->is_map = true;
    for (size_t row = 0; row < map->row_count; row++) {
        const struct map_cell *cells = &map->cells[row * map->column_count];
        for (size_t line = 0; line < MAP_CELL_LINES; line++) {
            const char *label = map->row_labels[row].lines[line];
            table_line(table, 0, line ? TONE_PLAIN : TONE_STRONG, "%s", label ? label : "");
            for (const struct map_cell *cell = cells; cell < cells + map->column_count; cell++)
                table_text(table, cell->tone, cell->lines[line] ? cell->lines[line] : "");
        }
    }
    table_finish(table);
    VEC_EACH (note, map->notes)
        document_text(document, TONE_PLAIN, "%s", *note);
}

/* Its settings, and its value unless that has work on Spark. */
static void begin_choice(struct table *table, const struct sweep *sweep,
                         const struct sweep_axis *along, const struct sweep_choice *choice) {
    bool is_local = choice->chosen && !choice->chosen->distributed;
    table_line(table, 0, TONE_STRONG, "%s",
               describe_settings_of(table->arena, sweep, choice->first, along, false));
    if (along)
        table_text(table, is_local ? TONE_GOOD : TONE_QUIET,
                   is_local ? describe_value_on(table->arena, along, choice->chosen) : "none");
}

static void add_heap(struct table *table, struct heap_advice heap) {
    table_text(table, TONE_PLAIN,
               heap.is_too_large     ? "over 1 TB"
               : heap.megabytes <= 0 ? "unknown"
                                     : describe_advised_heap(table->arena, heap));
}

static void describe_heaps(struct document *document, const struct sweep *sweep) {
    const struct sweep_axis *heaps = sweep_axis_of(sweep, SWEEP_HEAP);
    const struct column columns[] = {
        {NULL},
        {heaps ? "of those listed" : NULL, heaps ? COLUMN_NUMBER : COLUMN_TEXT},
        {"to run locally", COLUMN_NUMBER},
        {sweep->script->python ? "set in the environment" : "not to evict", COLUMN_NUMBER}};
    document_heading(document, 2, "Smallest heap");
    struct table *table = table_begin(document, columns + !heaps, COUNT_OF(columns) - !heaps);
    sweep_choices choices = best_along(table->arena, sweep, heaps);
    VEC_EACH (choice, choices) {
        begin_choice(table, sweep, heaps, choice);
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
    document_heading(document, 2, "Largest %s that runs locally", argument->argument);
    struct table *table =
        TABLE_BEGIN(document, {NULL}, {argument->argument, COLUMN_NUMBER}, {NULL});
    sweep_choices choices = best_along(table->arena, sweep, argument);
    VEC_EACH (choice, choices) {
        const struct sweep_point *point = choice->chosen;
        begin_choice(table, sweep, argument, choice);
        if (point && point->distributed)
            table_cell(table, TONE_DISTRIBUTED, "%s with up to %s",
                       describe_outcome(table->arena, point), text_on(argument, point));
    }
    table_finish(table);
}

void describe_sweep(struct document *document, const struct sweep *sweep) {
    struct outcome_map map = sweep_map(document->arena, sweep);
    describe_map(document, &map);
    describe_heaps(document, sweep);
    VEC_EACH (axis, sweep->axes)
        if (axis->argument)
            describe_largest(document, sweep, axis);
    VEC_EACH (axis, sweep->axes) {
        const struct plot *plot = sweep_plot(document->arena, sweep, axis);
        if (plot && document_shows_plots(document)) {
            document_heading(document, 2, "Time by %s", axis_name(axis));
            document_plot(document, plot);
        }
    }
}
