/* A measured run as JSON; docs/schemas/profile-run.schema.json describes it. */
#include "view/record/record_view.h"

/* Puts null in place of a row that is not there. */
static bool open_row_if(struct json *json, const char *key, bool is_there) {
    if (is_there)
        json_open_row(json, key);
    else
        json_put_null(json, key);
    return is_there;
}

static void put_location(struct json *json, const char *key, const struct run_record *record,
                         struct location location) {
    if (!open_row_if(json, key, location.first))
        return;
    json_put_string(json, "file", record->script->files.items[location.file].path);
    json_put_integer(json, "line", location.first);
    json_close(json);
}

static void put_shape(struct json *json, const struct measured_size *extent) {
    json_put_count(json, "rows", extent->rows);
    json_put_count(json, "cols", extent->cols);
    json_put_count(json, "nonzeros", extent->nonzeros);
    json_put_amount(json, "bytes", extent_bytes(extent));
}

static void put_extent(struct json *json, const char *key, const struct measured_size *extent) {
    if (!open_row_if(json, key, extent))
        return;
    put_shape(json, extent);
    json_close(json);
}

static void put_size(struct json *json, const char *key, const struct compared_size *size) {
    if (!open_row_if(json, key, size->largest))
        return;
    json_put_string(json, "opcode", size->opcode);
    put_shape(json, size->largest);
    put_extent(json, "smallest", size->smallest);
    put_extent(json, "estimate", size->planned);
    json_close(json);
}

static void put_execs(struct json *json, const char *key, unsigned execs) {
    json_open_list(json, key);
    for (unsigned exec = EXEC_CP; exec < EXEC_TYPE_COUNT; exec++)
        if (execs >> exec & 1)
            json_put_string(json, NULL, exec_name(exec));
    json_close(json);
}

static void put_waits(struct json *json, const struct run_record *record,
                      const struct waited *waits) {
    json_open_array(json, "waits");
    for (unsigned kind = TIMED_READ; kind < TIMED_KIND_COUNT; kind++) {
        const struct waited *waited = waited_for(waits, kind);
        if (!waited->count)
            continue;
        json_open_row(json, NULL);
        json_put_string(json, "kind", timed_kind_name(kind));
        json_put_amount(json, "seconds", waited->seconds);
        json_put_amount(json, "count", kind == TIMED_SPARK ? waited->jobs : waited->count);
        json_put_amount(json, "bytes", timed_moves_bytes(kind) ? waited->bytes : -1);
        json_open_list(json, "causes");
        VEC_EACH (cause, waited->causes)
            put_location(json, NULL, record, *cause);
        json_close(json);
        json_close(json);
    }
    json_close(json);
}

void record_line_json(struct json *json, const char *key, const struct run_record *record,
                      const struct line_time *line) {
    if (!line) {
        json_put_null(json, key);
        return;
    }
    json_open_object(json, key);
    put_location(json, "source", record, line->location);
    json_put_string(json, "text", measured_text(record, line));
    json_put_amount(json, "seconds", line->seconds);
    json_put_amount(json, "total_seconds", line->total_seconds);
    json_put_amount(json, "thread_seconds", line->thread_seconds);
    json_put_amount(json, "runs", line->runs);
    json_put_amount(json, "trips", timed_is_loop(line->control) ? line->trips : UNKNOWN);
    json_put_count(json, "workers", line->workers ? line->workers : UNKNOWN);
    json_put_count(json, "busy_workers", line->busy_workers ? line->busy_workers : UNKNOWN);
    json_put_amount(json, "reused", line->reused);
    put_execs(json, "exec", line->ran_on | (line->is_remote ? 1U << EXEC_SPARK : 0));
    put_execs(json, "planned_exec", line->planned_on);
    put_size(json, "result", &line->result);
    put_size(json, "largest", &line->widest);
    put_size(json, "miss", &line->miss);
    put_waits(json, record, line->waits);
    json_close(json);
}

void record_stop_json(struct json *json, const struct run_record *record) {
    const struct run_stop *stop = &record->stop;
    put_location(json, "source", record, stop->location);
    json_put_nonempty(json, "opcode", stop->opcode);
    JSON_ROWS (json, "operands", operand, stop->operands) {
        json_put_string(json, "name", name_is_generated(operand->name) ? NULL : operand->name);
        put_shape(json, &operand->extent);
    }
    JSON_ROWS (json, "inside", context, stop->contexts) {
        json_put_string(json, "kind",
                        timed_is_loop(context->kind) ? timed_kind_name(context->kind) : "call");
        put_location(json, "source", record, context->location);
        json_put_count(json, "iteration", context->trip ? context->trip : UNKNOWN);
        json_put_nonempty(json, "variable", context->variable);
        if (*context->variable)
            json_put_integer(json, "value", context->value);
        else
            json_put_null(json, "value");
    }
}

void record_json(struct json *json, struct arena *arena, const struct line_times *times) {
    const struct run_record *record = times->record;
    json_put_string(json, "state", run_state_name(record->state));
    json_put_amount(json, "sample", record->sample > 0 ? record->sample : UNKNOWN);
    if (record->stop.line && record->state != RUN_FAILED) {
        json_open_object(json, "stopped");
        record_stop_json(json, record);
        json_close(json);
    }
    json_open_row(json, "peak");
    json_put_integer(json, "measured_bytes", record->peak.bytes);
    const struct memory_peak *predicted = &plan_memory(times->model)->peak;
    json_put_amount(json, "predicted_bytes", predicted->bytes);
    json_put_string(json, "predicted_certainty", certainty_name(predicted->certainty));
    put_location(json, "source", record, record->peak.location);
    json_close(json);
    put_waits(json, record, times->waits);
    json_open_array(json, "lines");
    ranked_vec order = slowest_lines(arena, times);
    VEC_EACH (rank, order)
        if (times->lines.items[rank->index].location.first)
            record_line_json(json, NULL, record, &times->lines.items[rank->index]);
    json_close(json);
    if (record->script->python)
        json_put_amount(json, "python_seconds", record->python_seconds);
    json_put_amount(json, "seconds_on_no_line", times->lines.items[0].seconds);
}
