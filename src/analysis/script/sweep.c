#include "analysis/script/sweep.h"

#include "analysis/facts.h"

static double input_bytes(const struct script_info *script) {
    double bytes = 0;
    VEC_EACH (hop, script->hops)
        if (hop->path && !hop->writes && hop->shape.rows >= 0 && hop->shape.cols > 0)
            bytes += (double)hop->result_bytes;
    return bytes > 0 ? bytes : UNKNOWN;
}

/* One that merely follows its input, or whose size is unknown, is no cause. */
static double weight_of(const struct plan *plan, uint32_t op) {
    struct reason reason = reason_of(plan, op);
    return reason.kind == REASON_OVER_BUDGET ? 2 + reason.need.bytes
                                             : reason.kind != REASON_FOLLOWS_INPUT;
}

uint32_t likeliest_cause(const struct plan *plan, uint32_t op, uint32_t other) {
    return op == NO_INDEX || weight_of(plan, other) > weight_of(plan, op) ? other : op;
}

struct sweep_point sweep_point_of(struct arena *arena, const struct plan *plan, double scale) {
    const struct script_info *script = plan->script;
    const struct memory_peak *peak = &plan_memory(plan)->peak;
    struct sweep_point point = {scale,
                                (double)script->machine.heap,
                                input_bytes(script),

                                .peak_bytes = peak->bytes,
                                .peak_is_bound = peak->at_least,
                                .certainty = peak->certainty,
                                .runs_out = exceeds_heap(plan_memory(plan))};
    uint32_t first = NO_INDEX;
    for (uint32_t op = 0; op < plan->ops.count; op++) {
        if (is_distributed_when_run(plan, op)) {
            point.distributed++;
            first = likeliest_cause(plan, first, op);
        }
    }
    struct place place = first == NO_INDEX ? (struct place){0} : source_of(plan, first);
    if (place.first) {
        const char *text = script_text(script, place.file, place.first);
        point.file = arena_copy_text(arena, script->files.items[place.file].path);
        point.text = arena_copy_text(arena, text + strspn(text, " \t"));
        point.line = place.first;
        point.last_line = place.last;
    }
    return point;
}
