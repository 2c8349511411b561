/* How much memory a value takes. Bytes are doubles, so that no dimensions overflow them;
 * UNKNOWN where the dump does not tell. */
#pragma once

#include "ir/plan.h"

/* By SystemDS's dense and sparse formulas. Unknown non-zeros count as dense. */
double matrix_bytes(int64_t rows, int64_t cols, int64_t nonzeros);

/* A scalar prints as 0 x 0, or with unknown dimensions, no block size and no estimate. */
static inline bool hop_yields_scalar(const struct plan *plan, const struct operation *op) {
    const struct shape *shape = op_shape(plan, op);
    return (shape->rows == 0 && shape->cols == 0) ||
           (shape->rows < 0 && shape->cols < 0 && shape->block_sizes[0] <= 0 &&
            op_estimate(plan, op)->output <= 0);
}

/* Whether the operation's result is a scalar, or it has none. */
bool op_yields_scalar(const struct plan *plan, const struct operation *op);

/* Of the operation's result; 0 for a scalar. */
double op_result_bytes(const struct plan *plan, const struct operation *op);
