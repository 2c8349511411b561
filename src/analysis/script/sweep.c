#include "analysis/script/sweep.h"

static double input_bytes(const struct script_info *script) {
    double bytes = 0;
    VEC_EACH (hop, script->hops)
        if (hop->path && !hop->writes && hop->shape.rows >= 0 && hop->shape.cols > 0)
            bytes += (double)hop->result_bytes;
    return bytes > 0 ? bytes : UNKNOWN;
}

static void note_spark_use(struct arena *arena, struct model *model, struct sweep_point *point) {
    const struct script_info *script = model->plan->script;
    struct spark_use use = plan_spark_use(model);
    point->distributed = use.count;
    struct location location = use.count ? source_of(model, use.cause.op) : (struct location){0};
    if (location.first) {
        const char *text = script_text(script, location.file, location.first);
        point->file = arena_copy_text(arena, script->files.items[location.file].path);
        point->text = arena_copy_text(arena, text + strspn(text, " \t"));
        point->line = location.first;
        point->last_line = location.last;
    }
    VEC_EACH (data, plan_cluster(model)->loops)
        point->uncached_share = fmax(point->uncached_share, data->uncached);
}

void add_sweep_point(struct arena *arena, struct sweep *sweep, struct model *model, double scale) {
    const struct forecast *forecast = plan_forecast(model);
    bool runs_out = exceeds_heap(plan_memory(model));
    struct sweep_point point = {sweep->points.count,
                                scale,
                                model->plan->script->machine,
                                input_bytes(model->plan->script),
                                .peak = peak_need(&plan_memory(model)->peak),
                                .runs_out = runs_out,
                                .seconds = runs_out ? UNKNOWN : forecast->seconds,
                                .low_seconds = runs_out ? UNKNOWN : forecast->low_seconds,
                                .high_seconds = runs_out ? UNKNOWN : forecast->high_seconds,
                                .heaps = *plan_heaps(model)};
    point.is_tight =
        !runs_out && point.heaps.to_run.megabytes * MEGABYTE > (double)point.machine.heap;
    point.machine.mode = point.machine.config = NULL;
    note_spark_use(arena, model, &point);
    sweep->uses_cluster |= point.distributed > 0;
    sweep->is_nominal = forecast->is_nominal;
    VEC_PUSH(arena, sweep->points, point);
}

const struct sweep_axis *sweep_axis_of(const struct sweep *sweep, enum sweep_kind kind) {
    VEC_EACH (axis, sweep->axes)
        if (axis->kind == kind)
            return axis;
    return NULL;
}

uint32_t step_on(const struct sweep_axis *axis, const struct sweep_point *point) {
    return point->index / axis->stride % axis->values.count;
}

const char *text_on(const struct sweep_axis *axis, const struct sweep_point *point) {
    return axis->values.items[step_on(axis, point)];
}

double value_on(const struct sweep_axis *axis, const struct sweep_point *point) {
    const struct machine *machine = &point->machine;
    double values[SWEEP_KIND_COUNT] = {[SWEEP_SCALE] = point->scale,
                                       [SWEEP_EXECUTOR_MEMORY] = (double)machine->executor_memory,
                                       [SWEEP_EXECUTOR_CORES] = (double)machine->executor_cores,
                                       [SWEEP_CORES] = (double)machine->cores,
                                       [SWEEP_EXECUTORS] = (double)machine->executors,
                                       [SWEEP_HEAP] = (double)machine->heap};
    if (axis->argument)
        parse_decimal(text_on(axis, point), &values[SWEEP_ARGUMENT]);
    return values[axis->kind];
}

/* The executors decide neither a heap nor what fits into one, so their first values stand for all.
 * The driver's cores do, through a parfor's workers. */
static bool starts_choice(const struct sweep *sweep, const struct sweep_axis *along,
                          const struct sweep_point *point) {
    VEC_EACH (axis, sweep->axes)
        if (step_on(axis, point) && (axis == along || is_about_executors(axis->kind)))
            return false;
    return true;
}

static bool is_better(const struct sweep_axis *along, const struct sweep_point *point,
                      const struct sweep_point *best) {
    if (point->runs_out || point->is_tight)
        return false;
    if (!along || !along->argument)
        return !point->distributed && (!best || point->machine.heap < best->machine.heap);
    return !best || FIRST_ORDER(ORDER(best->distributed, point->distributed),
                                ORDER(value_on(along, point), value_on(along, best))) > 0;
}

sweep_choices best_along(struct arena *arena, const struct sweep *sweep,
                         const struct sweep_axis *along) {
    sweep_choices choices = {0};
    VEC_EACH (first, sweep->points) {
        if (!starts_choice(sweep, along, first))
            continue;
        struct sweep_choice choice = {first, .largest = first};
        for (size_t step = 0; step < (along ? along->values.count : 1); step++) {
            const struct sweep_point *point = along ? first + step * along->stride : first;
            if (point->machine.heap > choice.largest->machine.heap)
                choice.largest = point;
            if (is_better(along, point, choice.chosen))
                choice.chosen = point;
        }
        VEC_PUSH(arena, choices, choice);
    }
    return choices;
}
