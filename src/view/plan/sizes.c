#include "view/plan/sizes.h"

#include <stdio.h>

#include "analysis/facts.h"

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
