#include "view/script/script_view.h"
#include "view/script/sweep_view.h"

#include "base/text.h"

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

const char *describe_value_on(struct arena *arena, const struct sweep *sweep,
                              const struct sweep_axis *axis, const struct sweep_point *point) {
    double value = value_on(sweep, axis, point);
    if (axis->argument)
        return axis->values.items[step_on(sweep, axis, point)];
    if (axis->kind == SWEEP_SCALE)
        return describe_scale(arena, value);
    return arena_copy_text(arena, kinds[axis->kind].is_bytes ? format_bytes(value).text
                                                             : format_count((int64_t)value).text);
}

const char *describe_setting_on(struct arena *arena, const struct sweep *sweep,
                                const struct sweep_axis *axis, const struct sweep_point *point) {
    const char *value = describe_value_on(arena, sweep, axis, point);
    if (axis->argument)
        return arena_format(arena, "%s %s", axis->argument, value);
    bool is_count = axis->kind == SWEEP_CORES || axis->kind == SWEEP_EXECUTORS;
    return arena_format(arena, "%s%s%s", value, kinds[axis->kind].unit,
                        is_count ? plural((uint64_t)value_on(sweep, axis, point)) : "");
}

const char *describe_settings_of(struct arena *arena, const struct sweep *sweep,
                                 const struct sweep_point *point, const struct sweep_axis *except) {
    struct writer *out = writer_to_memory(arena);
    VEC_EACH (axis, sweep->axes)
        if (axis != except)
            write_format(out, "%s%s", out->length ? ", " : "",
                         describe_setting_on(arena, sweep, axis, point));
    return writer_text(out);
}

static void widen(int64_t *least, int64_t *most, int64_t value) {
    *least = value < *least ? value : *least;
    *most = value > *most ? value : *most;
}

string_vec sweep_notes(struct arena *arena, const struct sweep *sweep) {
    struct machine least = sweep->script->machine, most = least;
    bool uses_cluster = false;
    VEC_EACH (point, sweep->points) {
        widen(&least.heap, &most.heap, point->machine.heap);
        widen(&least.cores, &most.cores, point->machine.cores);
        widen(&least.executors, &most.executors, point->machine.executors);
        widen(&least.executor_memory, &most.executor_memory, point->machine.executor_memory);
        widen(&least.executor_cores, &most.executor_cores, point->machine.executor_cores);
        uses_cluster |= point->distributed > 0;
    }
    string_vec notes = {0};
    VEC_PUSH(arena, notes, describe_machines(arena, sweep->script, &least, &most));
    VEC_PUSH(arena, notes,
             arena_format(arena, "Times are forecasts%s.%s",
                          sweep->is_nominal ? " at nominal rates" : " from a measured run",
                          uses_cluster ? " The cluster is modelled, not measured." : ""));
    return notes;
}
