/* `explain memory --json`; docs/schemas/memory.schema.json describes it. */
#include "view/memory/memory_view.h"

static void put_line_of(struct json *json, const char *key, const struct plan *plan, uint32_t op) {
    json_put_integer(json, key, plan->ops.items[op].line);
}

static void put_lines_of(struct json *json, const char *key, const struct plan *plan,
                         index_vec ops) {
    json_open_list(json, key);
    VEC_EACH (op, ops)
        put_line_of(json, NULL, plan, *op);
    json_close(json);
}

static void put_size(struct json *json, struct range bytes, enum certainty certainty) {
    json_put_amount(json, "bytes", is_bounded(bytes) ? bytes.likely : UNKNOWN);
    json_put_string(json, "certainty", certainty_name(certainty));
}

static void put_live_values(struct json *json, const struct driver_memory *memory) {
    const struct plan *plan = memory->plan;
    JSON_ROWS (json, "live_at_peak", value, memory->live) {
        json_open_list(json, "names");
        VEC_EACH (name, value->names)
            json_put_string(json, NULL, plan_text(plan, *name));
        json_close(json);
        put_size(json, value->bytes,
                 certainty_of(value->bytes, value->value->flags & VALUE_STATED));
        put_line_of(json, "line", plan, value->origin);
        json_put_string(json, "function", key_of_function(plan, value->holder));
    }
    JSON_ROWS (json, "course", point, memory->over_time) {
        put_line_of(json, "line", plan, point->op);
        json_put_amount(json, "bytes", point->bytes);
    }
}

static void put_transfers(struct json *json, const struct driver_memory *memory) {
    JSON_ROWS (json, "transfers", transfer, memory->transfers) {
        put_line_of(json, "line", memory->plan, transfer->op);
        put_line_of(json, "source_line", memory->plan, transfer->origin);
        json_put_string(json, "to",
                        transfer->direction == TRANSFER_TO_DRIVER ? "driver" : "cluster");
        put_size(json, transfer->bytes, transfer->certainty);
        json_put_bool(json, "repeats", transfer->repeats);
    }
}

static void put_heap_steps(struct json *json, const struct plan *plan,
                           const struct heap_steps *steps) {
    if (!steps) {
        json_put_null(json, "ladder");
        return;
    }
    JSON_ROWS (json, "ladder", step, steps->steps) {
        json_put_amount(json, "heap_mb", heap_mb_for(step->budget));
        json_put_amount(json, "budget_mb", ceil(step->budget / MEGABYTE));
        put_lines_of(json, "lines", plan, step->ops);
    }
}

static void put_operations(struct json *json, struct model *model, double budget) {
    const struct plan *plan = model->plan;
    json_open_array(json, "operations");
    for (uint32_t i = 0; i < plan->ops.count; i++) {
        const struct operation *op = op_in(plan, i);
        const struct hop *hop = op_hop(plan, op);
        if (!hop && op_is_bookkeeping(op))
            continue;
        json_open_row(json, NULL);
        json_put_count(json, "id", hop ? (int64_t)hop->id : UNKNOWN);
        json_put_integer(json, "line", op->line);
        if (plan->script)
            json_put_source(json, plan, source_of(model, i));
        json_put_string(json, "opcode", plan_text(plan, op->opcode));
        json_put_nonempty(json, "exec", exec_name(op->exec));
        json_put_nonempty(json, "predicted", exec_name(compiled_exec_at(model, i, budget)));
        json_put_nonempty(json, "at_run_time", exec_name(exec_at(model, i, budget)));
        json_put_need(json, need_of(model, i));
        json_put_string(json, "reason", reason_name(planned_reason(model, i).kind));
        json_put_count(json, "threads", op_threads(plan, op));
        json_close(json);
    }
    json_close(json);
}

static void put_parallelism(struct json *json, struct model *model) {
    const struct plan *plan = model->plan;
    const struct driver_memory *memory = plan_memory(model);
    const struct parallelism *parallelism = plan_parallelism(model);
    json_open_object(json, "parallelism");
    json_put_count(json, "local_cores", parallelism->local_cores);
    json_put_count(json, "remote_cores", parallelism->remote_cores);
    put_lines_of(json, "single_threaded", plan, parallelism->serial);
    JSON_ROWS (json, "blocks", work, parallelism->blocks) {
        bool unknown = work->at_least && work->work <= 0;
        json_put_integer(json, "line", plan->blocks.items[work->block].line);
        json_put_amount(json, "work", unknown ? UNKNOWN : round(work->work));
        json_put_amount(json, "critical_path", unknown ? UNKNOWN : round(work->critical_path));
        json_put_integer(json, "width", work->width);
        json_put_bool(json, "at_least", work->at_least);
    }
    JSON_ROWS (json, "parfors", parfor, memory->parfors) {
        json_put_integer(json, "line", plan->blocks.items[parfor->block].line);
        json_put_amount(json, "shared_bytes", parfor->shared);
        json_put_need(json, parfor_need(parfor));
        json_put_amount(json, "workers", parfor_workers(parfor, plan_budget(plan)));
    }
    json_close(json);
}

void json_memory(struct json *json, const struct memory_report *report) {
    const struct driver_memory *memory = plan_memory(report->model);
    const struct heap_steps *steps = plan_heap_steps(report->model);
    double budget = report->other_budget >= 0 ? report->other_budget : plan_budget(memory->plan);
    json_put_amount(json, "budget_mb", budget < 0 ? UNKNOWN : round(budget / MEGABYTE));
    json_put_amount(json, "local_heap_mb",
                    steps && !memory->peak.partial ? steps->local_heap_mb : UNKNOWN);
    json_memory_brief(json, report->model);
    put_live_values(json, memory);
    put_transfers(json, memory);
    put_heap_steps(json, report->model->plan, steps);
    put_parallelism(json, report->model);
    put_operations(json, report->model, budget);
}
