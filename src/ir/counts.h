/* How many operations run where. */
#pragma once

#include "ir/plan.h"

/* Over plan->ops[first, end). */
struct counts count_operations(const struct plan *plan, uint32_t first, uint32_t end);

/* Unoptimized copies count only as printed. */
struct counts count_plan(const struct plan *plan);
