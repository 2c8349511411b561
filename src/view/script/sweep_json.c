/* docs/schemas/memory-sweep.schema.json describes it. */
#include "view/script/sweep_view.h"

#include "view/plan/describe.h"

static void put_arguments(struct json *json, const struct sweep *sweep,
                          const struct sweep_point *point, const struct sweep_axis *except) {
    json_open_row(json, "arguments");
    VEC_EACH (axis, sweep->axes)
        if (axis->argument && axis != except)
            json_put_string(json, axis->argument, text_on(axis, point));
    json_close(json);
}

static void put_megabytes(struct json *json, const char *key, int64_t bytes) {
    json_put_amount(json, key, bytes < 0 ? UNKNOWN : round((double)bytes / MEGABYTE));
}

static void put_point(struct json *json, const struct sweep *sweep,
                      const struct sweep_point *point) {
    json_put_amount(json, "scale", point->scale);
    put_arguments(json, sweep, point, NULL);
    put_megabytes(json, "heap_mb", point->machine.heap);
    json_put_integer(json, "cores", point->machine.cores);
    json_put_integer(json, "executors", point->machine.executors);
    put_megabytes(json, "executor_memory_mb", point->machine.executor_memory);
    json_put_integer(json, "executor_cores", point->machine.executor_cores);
    json_put_amount(json, "input_bytes", point->input_bytes);
    json_put_bool(json, "local", !point->distributed);
    json_put_integer(json, "distributed", point->distributed);
    json_put_amount(json, "peak_bytes", round(point->peak.bytes));
    json_put_bool(json, "at_least", point->peak.at_least);
    json_put_bool(json, "out_of_memory", point->runs_out);
    json_put_bool(json, "tight", point->is_tight);
    json_put_amount(json, "uncached_share", point->uncached_share);
    json_put_amount(json, "seconds", point->seconds);
    json_put_amount(json, "low_seconds", point->low_seconds);
    json_put_amount(json, "high_seconds", point->high_seconds);
    if (point->file)
        json_put_lines(json, point->file, point->line, point->last_line, point->text);
    else
        json_put_null(json, "source");
}

static void put_settings(struct json *json, const struct sweep *sweep,
                         const struct sweep_choice *choice, const struct sweep_axis *along) {
    json_put_amount(json, "scale", choice->first->scale);
    put_arguments(json, sweep, choice->first, along);
    json_put_integer(json, "cores", choice->first->machine.cores);
}

static void put_heaps(struct json *json, const struct sweep *sweep) {
    sweep_choices choices = best_along(json->out->arena, sweep, sweep_axis_of(sweep, SWEEP_HEAP));
    JSON_ROWS (json, "smallest_heaps", choice, choices) {
        const struct heaps *heaps = &choice->largest->heaps;
        put_settings(json, sweep, choice, NULL);
        put_megabytes(json, "heap_mb", choice->chosen ? choice->chosen->machine.heap : UNKNOWN);
        json_put_amount(json, "without_spark_mb", heaps->without_spark.megabytes);
        json_put_amount(json, "without_eviction_mb", heaps->without_eviction.megabytes);
    }
}

static void put_largest(struct json *json, const struct sweep *sweep,
                        const struct sweep_axis *axis) {
    sweep_choices choices = best_along(json->out->arena, sweep, axis);
    VEC_EACH (choice, choices) {
        const struct sweep_point *chosen = choice->chosen;
        json_open_row(json, NULL);
        put_settings(json, sweep, choice, axis);
        put_megabytes(json, "heap_mb", choice->first->machine.heap);
        json_put_string(json, "name", axis->argument);
        const char *value = chosen ? text_on(axis, chosen) : NULL;
        json_put_string(json, "value", chosen && !chosen->distributed ? value : NULL);
        json_put_string(json, "with_least_on_spark", value);
        json_close(json);
    }
}

void json_put_sweep(struct json *json, const struct sweep *sweep) {
    JSON_ROWS (json, "sweep", point, sweep->points)
        put_point(json, sweep, point);
    put_heaps(json, sweep);
    json_open_array(json, "largest_arguments");
    VEC_EACH (axis, sweep->axes)
        if (axis->argument)
            put_largest(json, sweep, axis);
    json_close(json);
}
