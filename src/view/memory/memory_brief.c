#include "view/memory/memory_brief.h"

#include <math.h>

#include "base/text.h"

enum { STATEMENT_WIDTH = 30 };

struct quantity describe_need(struct need need) {
    if (!need.at_least)
        return format_bytes(need.bytes);
    struct quantity text = {"unknown"};
    if (need.bytes > 0)
        snprintf(text.text, sizeof text.text, "at least %.32s", format_bytes(need.bytes).text);
    return text;
}

const char *describe_reason(struct arena *arena, const struct plan *plan, struct reason reason) {
    double budget = plan_budget(plan);
    switch (reason.kind) {
    case REASON_OVER_BUDGET:
        if (reason.excess < MEGABYTE || budget <= 0)
            return "just over budget";
        if (reason.excess >= 9 * budget)
            return arena_format(arena, "%s times the budget",
                                describe_number(reason.need.bytes / budget).text);
        return arena_format(arena, "over budget by %s (%s)", format_bytes(reason.excess).text,
                            format_percent(reason.excess / budget).text);
    case REASON_UNKNOWN_SIZE:
        return "size unknown";
    case REASON_FOLLOWS_INPUT:
        return arena_format(arena, "follows its input %s%s", plan_is_compiled(plan) ? "from " : "",
                            describe_reference(arena, plan, reason.input));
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

/* Some room above the exact figure: a JVM may report less heap than -Xmx grants. */
const char *suggest_heap(struct arena *arena, double heap_mb) {
    double roomy = heap_mb * 1.05;
    if (roomy > 1e12)
        return "";
    if (roomy <= 1024)
        return arena_format(arena, ": try -Xmx%dm", (int)ceil(roomy / 128) * 128);
    return arena_format(arena, ": try -Xmx%dg", (int)ceil(roomy / 1024));
}

static const char *describe_site(struct arena *arena, struct describer *describer,
                                 const struct plan *plan, uint32_t op) {
    const char *expression = describe_expression(describer, op);
    return arena_format(arena, "%s in %s", text_shorten(arena, expression, STATEMENT_WIDTH),
                        describe_op_site(arena, plan, op));
}

void view_memory_brief(struct document *document, const struct plan *plan) {
    const struct driver_memory *memory = plan_memory(plan);
    const struct memory_peak *peak = &memory->peak;
    struct arena *arena = arena_child(document->arena);
    struct describer *describer = describer_create(arena, plan);
    double budget = plan_budget(plan);
    if (peak->op != NO_INDEX)
        document_text(document, budget >= 0 && peak->bytes > budget ? TONE_BAD : TONE_PLAIN,
                      "Peak on the driver: %s, at %s",
                      describe_need((struct need){peak->bytes, peak->at_least}).text,
                      describe_site(arena, describer, plan, peak->op));
    else
        document_text(document, TONE_PLAIN, "Peak on the driver: %s",
                      peak->at_least ? "unknown" : "no matrices");
    if (memory->largest != NO_INDEX) {
        const struct operation *op = &plan->ops.items[memory->largest];
        struct need need = need_of(plan, memory->largest);
        const char *reason = describe_reason(arena, plan, reason_of(plan, memory->largest));
        document_text(document, TONE_PLAIN, "Largest operation%s: %s, %s (%s%s%s)",
                      peak->unknown_sizes ? " of known size" : "", describe_need(need).text,
                      describe_site(arena, describer, plan, memory->largest), exec_name(op->exec),
                      *reason ? ": " : "", reason);
    }
    arena_destroy(arena);
}

void json_put_need(struct json *json, struct need need) {
    json_put_amount(json, "bytes", need.at_least && need.bytes == 0 ? UNKNOWN : round(need.bytes));
    json_put_bool(json, "at_least", need.at_least);
}

static void put_site(struct json *json, const struct plan *plan, uint32_t op) {
    if (op == NO_INDEX) {
        json_put_null(json, "line");
        json_put_null(json, "source");
        json_put_null(json, "function");
        return;
    }
    const struct operation *operation = &plan->ops.items[op];
    uint32_t function = plan->blocks.items[operation->block].function;
    json_put_integer(json, "line", operation->line);
    json_put_source(json, plan, source_of(plan, op));
    json_put_string(json, "function", plan_text(plan, plan->functions.items[function].key));
}

void json_memory_brief(struct json *json, const struct plan *plan) {
    const struct driver_memory *memory = plan_memory(plan);
    json_open_record(json, "peak");
    json_put_need(json, (struct need){memory->peak.bytes, memory->peak.at_least});
    put_site(json, plan, memory->peak.op);
    json_close(json);
    if (memory->largest == NO_INDEX) {
        json_put_null(json, "largest_operation");
        return;
    }
    const struct operation *op = &plan->ops.items[memory->largest];
    json_open_record(json, "largest_operation");
    json_put_need(json, need_of(plan, memory->largest));
    put_site(json, plan, memory->largest);
    json_put_string(json, "opcode", plan_text(plan, op->opcode));
    json_put_string(json, "exec", exec_name(op->exec));
    json_put_string(json, "reason", reason_name(reason_of(plan, memory->largest).kind));
    json_close(json);
}
