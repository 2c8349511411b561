/* How much memory a value takes. Bytes are doubles, so that no dimensions overflow them;
 * UNKNOWN where the dump does not tell. */
#pragma once

#include "ir/plan.h"
#include "systemds/value.h"

static inline double shape_bytes(const struct shape *shape) {
    return matrix_bytes((double)shape->rows, (double)shape->cols, (double)shape->nonzeros);
}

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
