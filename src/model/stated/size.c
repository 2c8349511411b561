#include "model/stated/size.h"

bool op_yields_scalar(const struct plan *plan, const struct operation *op) {
    if (op_hop(plan, op))
        return hop_yields_scalar(plan, op);
    const struct operand *output = op_operand(plan, op, ROLE_OUTPUT);
    return !output || (output->data_type == DATA_SCALAR && op->shape == 0);
}

double op_result_bytes(const struct plan *plan, const struct operation *op) {
    const struct shape *shape = op_shape(plan, op);
    return op_yields_scalar(plan, op) ? 0 : shape_bytes(shape);
}
