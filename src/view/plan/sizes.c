#include "view/plan/sizes.h"

#include <stdio.h>

#include "analysis/facts.h"

/* A call states nothing about its results, and a list's shape nothing about its size. */
bool shows_result(const struct plan *plan, uint32_t index) {
    const struct operation *op = &plan->ops.items[index];
    return !op_yields_scalar(plan, op) && (op->shape || op_class_of(op) != OP_CALL) &&
           !(op_is_bookkeeping(op) && !op->shape) && op_info(op)->layout != LAYOUT_CALL &&
           op_class_of(op) != OP_LIST;
}

struct quantity describe_size(const struct plan *plan, uint32_t op) {
    struct quantity size = {""};
    double bytes = bytes_of(plan, op);
    if (bytes > 0)
        snprintf(size.text, sizeof size.text, "%s%.32s", is_worst_case(plan, op) ? "up to " : "",
                 format_bytes(bytes).text);
    return size;
}

const char *name_operations(const struct plan *plan, uint32_t count) {
    if (plan->is_hops)
        return count == 1 ? "hop" : "hops";
    return count == 1 ? "instruction" : "instructions";
}
