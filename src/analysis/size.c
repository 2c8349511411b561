#include "analysis/size.h"

#include <math.h>

#define SPARSE_DENSITY 0.4

double matrix_bytes(int64_t rows, int64_t cols, int64_t nonzeros) {
    if (rows < 0 || cols < 0)
        return UNKNOWN;
    double cells = (double)rows * (double)cols, dense = 152 + 8 * cells;
    if (nonzeros < 0 || cols <= 1 || (double)nonzeros >= SPARSE_DENSITY * cells)
        return dense;
    if (nonzeros == 0)
        return 56;
    double filled_rows = fmin((double)rows, (double)nonzeros);
    double row_bytes = 88 + 12 * fmax(4, (double)nonzeros / filled_rows);
    return fmin(dense, 104 + 8 * (double)rows + filled_rows * row_bytes);
}

bool op_yields_scalar(const struct plan *plan, const struct operation *op) {
    if (op_hop(plan, op))
        return hop_yields_scalar(plan, op);
    const struct operand *output = op_operand(plan, op, ROLE_OUTPUT);
    return !output || (output->data_type == DATA_SCALAR && op->shape == 0);
}

double op_result_bytes(const struct plan *plan, const struct operation *op) {
    const struct shape *shape = op_shape(plan, op);
    return op_yields_scalar(plan, op) ? 0 : matrix_bytes(shape->rows, shape->cols, shape->nonzeros);
}
