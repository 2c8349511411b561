/* A trace as JSON: docs/schemas/profile-trace.schema.json. */
#include "view/trace/trace_view.h"

static void put_costs(struct json *json, struct cost self, struct cost inclusive) {
    json_put_integer(json, "samples", (int64_t)self.samples);
    json_put_number(json, "seconds", to_seconds(self.ns));
    json_put_integer(json, "inclusive_samples", (int64_t)inclusive.samples);
    json_put_number(json, "inclusive_seconds", to_seconds(inclusive.ns));
}

static void put_ranks(struct json *json, const struct trace_times *times) {
    JSON_ROWS (json, "per_rank", time, times->ranks) {
        json_put_integer(json, "position", time->position);
        json_put_string(json, "name", time->rank->name);
        json_put_integer(json, "samples", (int64_t)time->samples);
        json_put_count(json, "first_ns", time->first_ns);
        json_put_count(json, "last_ns", time->last_ns);
        json_put_integer(json, "min_loc", time->rank->min_location);
        json_put_integer(json, "max_loc", time->rank->max_location);
        json_put_number(json, "busy_seconds", to_seconds(time->busy_ns));
    }
}

static void put_parallelism(struct json *json, const struct trace_times *times) {
    json_open_object(json, "parallelism");
    json_put_integer(json, "ranks", times->traced_ranks);
    json_put_amount(json, "busy_share", times->share[ACTIVITY_BUSY]);
    json_put_amount(json, "waiting_share", times->share[ACTIVITY_WAITING]);
    json_put_amount(json, "idle_share", times->share[ACTIVITY_IDLE]);
    json_put_amount(json, "imbalance", times->imbalance);
    json_put_count(json, "from_ns", times->trace->first_ns == NO_TIME ? NO_TIME : times->start_ns);
    json_put_count(json, "to_ns", times->trace->first_ns == NO_TIME ? NO_TIME : times->end_ns);
    json_put_numbers(json, "busy_ranks", times->busy_ranks, window_ns(times) ? times->steps : 0);
    json_close(json);
}

static int by_self_samples(const void *left, const void *right) {
    const struct procedure_cost *a = left, *b = right;
    return FIRST_ORDER(ORDER(b->self.samples, a->self.samples),
                       strcmp(a->procedure->name, b->procedure->name));
}

static void put_calls(struct json *json, struct trace_calls *calls) {
    const struct trace *trace = calls->times->trace;
    uint32_t *place_in_top = arena_indices(json->out->arena, trace->procedures.count);
    VEC_SORT(calls->procedures, by_self_samples);
    JSON_ROWS (json, "top", cost, calls->procedures) {
        place_in_top[cost->index] = VEC_INDEX(calls->procedures, cost);
        json_put_string(json, "name", cost->procedure->name);
        put_costs(json, cost->self, cost->inclusive);
        json_put_string(json, "file", cost->procedure->file);
        json_put_string(json, "module", cost->procedure->module);
    }
    JSON_ROWS (json, "tree", node, calls->tree) {
        const struct frame *frame = &trace->frames.items[node->frame];
        json_put_index(json, "parent", node->parent);
        json_put_index(json, "procedure", place_in_top[frame->procedure]);
        json_put_bool(json, "inlined", frame->inlined);
        put_costs(json, node->self, node->inclusive);
    }
}

void trace_json(struct json *json, const struct trace_times *times) {
    static const char *const formats[] = {
        [TRACE_MERGED] = "mt", [TRACE_UNMERGED] = "hpctrace", [TRACE_VERSION_4] = "v4"};
    const struct trace *trace = times->trace;
    const char *reason;
    json_put_string(json, "kind", "trace");
    json_put_string(json, "format", formats[trace->format]);
    json_put_integer(json, "ranks", trace->ranks.count);
    json_put_bool(json, "hybrid", trace->hybrid);
    json_put_integer(json, "first_included", times->selection->ranks.items[0]);
    json_put_integer(json, "last_included", VEC_LAST(times->selection->ranks));
    json_put_bool(json, "dense", is_dense(times->selection));
    json_put_integer(json, "samples", (int64_t)times->samples);
    json_put_integer(json, "idle_samples", (int64_t)times->idle_samples);
    json_put_count(json, "first_ns", times->first_ns);
    json_put_count(json, "last_ns", times->last_ns);
    json_put_amount(json, "call_density", trace_call_density(trace, &reason));
    put_parallelism(json, times);
    put_ranks(json, times);
    put_calls(json, sum_calls(json->out->arena, times, false));
}
