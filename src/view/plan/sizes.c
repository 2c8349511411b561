#include "view/plan/describe.h"

/* A call states nothing about its results, and a list's shape nothing about its size. */
bool shows_result(const struct plan *plan, uint32_t index) {
    const struct operation *op = &plan->ops.items[index];
    return !op_yields_scalar(plan, op) && (op->shape || op_class_of(op) != OP_CALL) &&
           !(op_is_bookkeeping(op) && !op->shape) && op_info(op)->layout != LAYOUT_CALL &&
           op_class_of(op) != OP_LIST;
}

struct quantity describe_value_size(const struct value *value) {
    return bytes_shown(value) > 0
               ? describe_bytes(bytes_shown(value), value_certainty(value), false)
               : (struct quantity){""};
}

struct quantity describe_size(struct model *model, uint32_t op) {
    double bytes = bytes_of(model, op);
    return bytes > 0 ? describe_bytes(bytes, certainty_of_size(model, op), false)
                     : (struct quantity){""};
}

static void write_extent(struct writer *out, struct range extent, basis rests_on) {
    if (is_bounded(extent))
        write_format(out, "%s%s",
                     is_guess(rests_on) ? "~"
                     : is_exact(extent) ? ""
                                        : "≤",
                     format_count((int64_t)fmin(extent_shown(extent), 9e18)).text);
    else
        write_char(out, '?');
}

const char *describe_dimensions(struct arena *arena, const struct value *value) {
    struct writer *out = writer_to_memory(arena);
    write_extent(out, value->rows, value->rests_on[OF_ROWS]);
    write_text(out, " x ");
    write_extent(out, value->cols, value->rests_on[OF_COLS]);
    return writer_text(out);
}

const char *name_operations(const struct plan *plan, uint32_t count) {
    if (plan->is_hops)
        return count == 1 ? "hop" : "hops";
    return count == 1 ? "instruction" : "instructions";
}
