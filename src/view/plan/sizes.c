#include "view/plan/sizes.h"

#include <stdio.h>

#include "analysis/facts.h"
#include "base/writer.h"

/* A call states nothing about its results, and a list's shape nothing about its size. */
bool shows_result(const struct plan *plan, uint32_t index) {
    const struct operation *op = &plan->ops.items[index];
    return !op_yields_scalar(plan, op) && (op->shape || op_class_of(op) != OP_CALL) &&
           !(op_is_bookkeeping(op) && !op->shape) && op_info(op)->layout != LAYOUT_CALL &&
           op_class_of(op) != OP_LIST;
}

struct quantity describe_bytes(double bytes, enum certainty certainty, bool at_least) {
    static const char *const marks[] = {[CERTAINTY_KNOWN] = "",
                                        [CERTAINTY_INFERRED] = "~",
                                        [CERTAINTY_WORST_CASE] = "up to ",
                                        [CERTAINTY_UNKNOWN] = "perhaps "};
    struct quantity size = {"unknown"};
    if (bytes > 0 || (bytes == 0 && certainty != CERTAINTY_UNKNOWN))
        snprintf(size.text, sizeof size.text, "%s%.32s", at_least ? "at least " : marks[certainty],
                 format_bytes(bytes).text);
    return size;
}

struct quantity describe_size(const struct plan *plan, uint32_t op) {
    double bytes = bytes_of(plan, op);
    return bytes > 0 ? describe_bytes(bytes, certainty_of_size(plan, op), false)
                     : (struct quantity){""};
}

static void write_extent(struct writer *out, struct range extent) {
    if (is_bounded(extent))
        write_format(out, "%s%s", is_exact(extent) ? "" : "≤",
                     format_count((int64_t)fmin(extent.high, 9e18)).text);
    else
        write_char(out, '?');
}

const char *describe_dimensions(struct arena *arena, const struct value *value) {
    struct writer *out = writer_to_memory(arena);
    write_extent(out, value->rows);
    write_text(out, " x ");
    write_extent(out, value->cols);
    return writer_text(out);
}

struct quantity describe_heap_setting(double heap_mb) {
    struct quantity text;
    double setting = heap_setting_mb(heap_mb);
    bool is_whole = fmod(setting, 1024) == 0;
    snprintf(text.text, sizeof text.text, "%d%c", (int)(is_whole ? setting / 1024 : setting),
             is_whole ? 'g' : 'm');
    return text;
}

const char *suggest_heap(struct arena *arena, double heap_mb) {
    if (heap_mb > LARGEST_HEAP_MB)
        return ": no machine has that, so the work belongs on the cluster";
    return arena_format(arena, ": try -Xmx%s", describe_heap_setting(heap_mb).text);
}

const char *describe_shortage(struct arena *arena, const struct plan *plan, uint32_t op) {
    struct need held = held_at_once(plan, plan_inference(plan), op);
    struct heap_advice enough = plan_heaps(plan)->to_run;
    double heap = plan_budget(plan) / BUDGET_SHARE;
    bool helps = enough.is_too_large || enough.megabytes * MEGABYTE > heap;
    if (held.at_least)
        return "is of unknown size; -explain recompile_runtime shows it";
    return arena_format(
        arena, "holds %s at once%s%s%s", describe_bytes(held.bytes, held.certainty, false).text,
        heap > 0 ? ", in a heap of " : "", heap > 0 ? format_bytes(heap).text : "",
        helps ? suggest_heap(arena, enough.is_too_large ? INFINITY : enough.megabytes) : "");
}

const char *name_operations(const struct plan *plan, uint32_t count) {
    if (plan->is_hops)
        return count == 1 ? "hop" : "hops";
    return count == 1 ? "instruction" : "instructions";
}
