#include "view/memory/memory_view.h"

enum { STATEMENT_WIDTH = 30, SMALL_HEAP_MB = 120 };

struct quantity describe_need(struct need need) {
    return describe_bytes(need.bytes, need.certainty, need.at_least);
}

const char *describe_reason(struct arena *arena, struct model *model, struct reason reason) {
    const struct plan *plan = model->plan;
    double budget = plan_budget(plan);
    switch (reason.kind) {
    case REASON_OVER_BUDGET:
        if (reason.need.certainty == CERTAINTY_WORST_CASE && reason.excess >= budget)
            return "its worst case is over budget";
        if (reason.excess < MEGABYTE || budget <= 0)
            return "just over budget";
        if (reason.excess >= 9 * budget)
            return arena_format(arena, "%s times the budget",
                                describe_number(reason.need.bytes / budget).text);
        return arena_format(arena, "over budget by %s (%s)", format_bytes(reason.excess).text,
                            format_percent(reason.excess / budget).text);
    case REASON_UNKNOWN_SIZE:
        return reason.becomes_local ? "size unknown; local once recompiled" : "size unknown";
    case REASON_NEVER_SIZED:
        return "not recompiled, as a loop resizes a parameter";
    case REASON_FOLLOWS_INPUT:
        return arena_format(arena, "follows its input %s%s", plan_is_compiled(plan) ? "from " : "",
                            describe_reference(arena, model, reason.input));
    case REASON_DIMENSIONS:
        return "over 2^31 rows or columns";
    case REASON_LOADS:
        return "loads or caches data";
    case REASON_UNEXPLAINED:
        return budget < 0      ? "budget unknown"
               : plan->is_hops ? "fits; forced by the mode"
                               : "operands fit; see -explain hops";
    default:
        return "";
    }
}

struct quantity describe_number(double number) {
    if (number < 1e15)
        return format_count((int64_t)round(number));
    int exponent = (int)floor(log10(number));
    struct quantity text;
    snprintf(text.text, sizeof text.text, "%.8se%d",
             format_decimal(number / pow(10, exponent), 1).text, exponent);
    return text;
}

const char *single_node_note(const struct plan *plan) {
    return plan_is_python(plan) ? "The Python API runs on a single node and evicts nothing: all "
                                  "must fit into the heap."
                                : "Compiled single-node, so nothing can go to Spark; for that, run "
                                  "with -exec hybrid.";
}

const char *hedge_of(struct heap_advice heap, const char *sure) {
    return heap.certainty == CERTAINTY_UNKNOWN      ? "at least "
           : heap.certainty == CERTAINTY_ASSUMED    ? "perhaps "
           : heap.certainty == CERTAINTY_WORST_CASE ? "up to "
                                                    : sure;
}

const char *describe_advised_heap(struct arena *arena, struct heap_advice heap) {
    return arena_format(arena, "%s%s", hedge_of(heap, ""),
                        describe_heap_setting(heap.megabytes).text);
}

static void add_heap(struct writer *text, struct heap_advice heap, const char *purpose) {
    if (heap.megabytes > 0)
        write_format(text, "%s%s %s", text->length ? ", " : "",
                     describe_advised_heap(text->arena, heap), purpose);
}

static void tell_heaps(struct arena *arena, struct document *document, struct model *model) {
    const struct heaps *heaps = plan_heaps(model);
    struct writer *text = writer_to_memory(arena);
    if (heaps->without_eviction.megabytes > 0 && heaps->without_eviction.megabytes <= SMALL_HEAP_MB)
        return;
    add_heap(text, heaps->to_run, "to run");
    if (!plan_is_single_node(model->plan))
        add_heap(text, heaps->without_spark, "to stay off Spark");
    if (!plan_is_python(model->plan))
        add_heap(text, heaps->without_eviction, "not to evict");
    else if (text->length)
        write_format(text, " (JAVA_TOOL_OPTIONS=-Xmx%s)",
                     describe_heap_setting(heaps->to_run.megabytes).text);
    if (heaps->needs_cluster)
        write_format(text, "%sthe work belongs on the cluster", text->length ? "; " : "");
    if (text->length)
        document_text(document, TONE_PLAIN, "Heap: %s", writer_text(text));
}

static const char *describe_site(struct arena *arena, struct describer *describer,
                                 struct model *model, uint32_t op) {
    const char *expression = describe_expression(describer, op);
    return arena_format(arena, "%s in %s", text_shorten(arena, expression, STATEMENT_WIDTH),
                        describe_op_site(arena, model, op));
}

void view_memory_brief(struct document *document, struct model *model) {
    const struct driver_memory *memory = plan_memory(model);
    const struct memory_peak *peak = &memory->peak;
    struct arena *arena = arena_child(document->arena);
    struct describer *describer = describer_create(arena, model->plan);
    double budget = plan_budget(model->plan);
    if (peak->op != NO_INDEX)
        document_text(document, budget >= 0 && peak->bytes > budget ? TONE_BAD : TONE_PLAIN,
                      "Peak on the driver: %s, at %s", describe_need(peak_need(peak)).text,
                      describe_site(arena, describer, model, peak->op));
    else
        document_text(document, TONE_PLAIN, "Peak on the driver: %s",
                      peak->certainty == CERTAINTY_UNKNOWN ? "unknown" : "no matrices");
    if (memory->largest != NO_INDEX) {
        struct need need = need_of(model, memory->largest);
        const char *reason = describe_reason(arena, model, reason_of(model, memory->largest));
        document_text(
            document, TONE_PLAIN, "Largest operation%s: %s, %s (%s%s%s)",
            peak->unknown_sizes && need.certainty <= CERTAINTY_INFERRED ? " of known size" : "",
            describe_need(need).text, describe_site(arena, describer, model, memory->largest),
            exec_name(exec_of(model, memory->largest)), *reason ? ": " : "", reason);
    }
    tell_heaps(arena, document, model);
    arena_destroy(arena);
}

void json_put_need(struct json *json, struct need need) {
    json_put_amount(json, "bytes", need.at_least && need.bytes == 0 ? UNKNOWN : round(need.bytes));
    json_put_bool(json, "at_least", need.at_least);
    json_put_string(json, "certainty", certainty_name(need.certainty));
}

static void put_site(struct json *json, struct model *model, uint32_t op) {
    const struct plan *plan = model->plan;
    bool is_known = op != NO_INDEX;
    json_put_line(json, "line", is_known ? op_in(plan, op)->line : 0);
    json_put_source(json, plan, is_known ? source_of(model, op) : (struct location){0});
    json_put_string(json, "function",
                    is_known ? key_of_function(plan, function_of_op(plan, op)) : NULL);
}

static void put_heap(struct json *json, const char *key, const char *certainty_key,
                     struct heap_advice heap) {
    json_put_amount(json, key, heap.megabytes);
    json_put_string(json, certainty_key,
                    heap.megabytes < 0 ? NULL : certainty_name(heap.certainty));
}

static void put_heaps(struct json *json, const struct heaps *heaps) {
    json_open_object(json, "heaps");
    put_heap(json, "to_run_mb", "to_run_certainty", heaps->to_run);
    put_heap(json, "without_spark_mb", "without_spark_certainty", heaps->without_spark);
    put_heap(json, "without_eviction_mb", "without_eviction_certainty", heaps->without_eviction);
    json_put_bool(json, "needs_cluster", heaps->needs_cluster);
    json_close(json);
}

void json_memory_brief(struct json *json, struct model *model) {
    const struct driver_memory *memory = plan_memory(model);
    json_open_row(json, "peak");
    json_put_need(json, peak_need(&memory->peak));
    json_put_amount(json, "low_bytes", round(memory->peak.range.low));
    json_put_amount(json, "high_bytes",
                    is_bounded(memory->peak.range) ? round(memory->peak.range.high) : UNKNOWN);
    put_site(json, model, memory->peak.op);
    json_close(json);
    put_heaps(json, plan_heaps(model));
    if (memory->largest == NO_INDEX) {
        json_put_null(json, "largest_operation");
        return;
    }
    const struct operation *op = op_in(model->plan, memory->largest);
    json_open_row(json, "largest_operation");
    json_put_need(json, need_of(model, memory->largest));
    put_site(json, model, memory->largest);
    json_put_string(json, "opcode", plan_text(model->plan, op->opcode));
    json_put_string(json, "exec", exec_name(op->exec));
    json_put_string(json, "reason", reason_name(planned_reason(model, memory->largest).kind));
    json_close(json);
}
