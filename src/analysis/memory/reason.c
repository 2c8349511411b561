#include "analysis/memory/reason.h"

#include <math.h>

static bool exceeds_local_dimensions(const struct shape *shape) {
    return shape->rows > INT32_MAX || shape->cols > INT32_MAX;
}

bool has_huge_dimension(const struct plan *plan, const struct operation *op) {
    EACH_OPERAND (operand, plan, op)
        if (input_producer(plan, operand) &&
            exceeds_local_dimensions(op_shape(plan, input_producer(plan, operand))))
            return true;
    return exceeds_local_dimensions(op_shape(plan, op));
}

static uint32_t distributed_input(const struct plan *plan, const struct operation *op) {
    EACH_OPERAND (operand, plan, op) {
        const struct operation *input = input_producer(plan, operand);
        if (input && op_is_distributed(input) && op_needs_memory(plan, input))
            return operand->source;
    }
    return NO_INDEX;
}

struct reason why_distributed(const struct plan *plan, const struct operation *op,
                              struct need need) {
    struct reason reason = {.need = need, .input = NO_INDEX};
    if (!op_is_distributed(op))
        return reason;
    double budget = plan_budget(plan);
    /* A hop whose total prints as the budget lies within the rounding of both. */
    double margin = op_hop(plan, op) ? HALF_MB : 0;
    if (op_class_of(op) == OP_REBLOCK || op_class_of(op) == OP_CACHE) {
        reason.kind = REASON_LOADS;
    } else if (has_huge_dimension(plan, op)) {
        reason.kind = REASON_DIMENSIONS;
    } else if (budget >= 0 && need.bytes + margin >= budget &&
               !(need.at_least && op_hop(plan, op))) {
        reason.kind = REASON_OVER_BUDGET;
        reason.excess = fmax(0, need.bytes - budget);
    } else if (need.at_least) {
        reason.kind = REASON_UNKNOWN_SIZE;
    } else {
        reason.input = budget < 0 ? NO_INDEX : distributed_input(plan, op);
        reason.kind = reason.input == NO_INDEX ? REASON_UNEXPLAINED : REASON_FOLLOWS_INPUT;
    }
    return reason;
}

const char *reason_name(enum reason_kind kind) {
    static const char *const names[] = {[REASON_NONE] = NULL,
                                        [REASON_OVER_BUDGET] = "over-budget",
                                        [REASON_UNKNOWN_SIZE] = "unknown-size",
                                        [REASON_FOLLOWS_INPUT] = "follows-input",
                                        [REASON_DIMENSIONS] = "dimensions",
                                        [REASON_LOADS] = "loads",
                                        [REASON_UNEXPLAINED] = "unexplained"};
    return names[kind];
}
