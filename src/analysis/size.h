/* How much memory a value takes. Bytes are doubles, so that no dimensions overflow them;
 * UNKNOWN where the dump does not tell. */
#pragma once

#include "ir/plan.h"

/* By SystemDS's dense and sparse formulas. Unknown non-zeros count as dense. */
double matrix_bytes(int64_t rows, int64_t cols, int64_t nonzeros);

/* Whether the operation's result is a scalar, or it has none. */
bool op_yields_scalar(const struct plan *plan, const struct operation *op);

/* Of the operation's result; 0 for a scalar. */
double op_result_bytes(const struct plan *plan, const struct operation *op);
