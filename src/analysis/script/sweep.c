#include "analysis/script/sweep.h"

#include "model/model.h"

static double input_bytes(const struct script_info *script) {
    double bytes = 0;
    VEC_EACH (hop, script->hops)
        if (hop->path && !hop->writes && hop->shape.rows >= 0 && hop->shape.cols > 0)
            bytes += (double)hop->result_bytes;
    return bytes > 0 ? bytes : UNKNOWN;
}

struct sweep_point sweep_point_of(struct arena *arena, struct model *model, double scale) {
    const struct script_info *script = model->plan->script;
    const struct memory_peak *peak = &plan_memory(model)->peak;
    struct sweep_point point = {scale,
                                (double)script->machine.heap,
                                input_bytes(script),

                                .peak_bytes = peak->bytes,
                                .peak_is_bound = peak->at_least,
                                .certainty = peak->certainty,
                                .runs_out = exceeds_heap(plan_memory(model))};
    struct spark_use use = plan_spark_use(model);
    point.distributed = use.count;
    struct location location = use.count ? source_of(model, use.cause.op) : (struct location){0};
    if (location.first) {
        const char *text = script_text(script, location.file, location.first);
        point.file = arena_copy_text(arena, script->files.items[location.file].path);
        point.text = arena_copy_text(arena, text + strspn(text, " \t"));
        point.line = location.first;
        point.last_line = location.last;
    }
    return point;
}
