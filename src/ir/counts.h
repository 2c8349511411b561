/* How many operations run where. */
#pragma once

#include "ir/plan.h"

/* Over plan->ops[first, end). */
struct counts count_operations(const struct plan *plan, uint32_t first, uint32_t end);

/* Unoptimized copies count only as printed. */
struct counts count_plan(const struct plan *plan);

/* Distributed work that computes: no reblock, checkpoint, read, write or bookkeeping. */
bool op_is_distributed_compute(const struct operation *op);
