/* How many operations run where. */
#pragma once

#include "ir/plan.h"

/* By SystemDS's own rule: exit instructions are left out. Hops count by execution type, and as
 * reblocks and checkpoints by their flags. */
struct counts {
    uint32_t cp;
    uint32_t distributed; /* Spark and MapReduce, reblocks and checkpoints among them */
    uint32_t reblocks, checkpoints;
    uint32_t gpu, federated, out_of_core;
    uint32_t printed, printed_distributed; /* all in the text */
};

/* Over plan->ops[first, end). */
struct counts count_operations(const struct plan *plan, uint32_t first, uint32_t end);

/* Unoptimized copies count only as printed. */
struct counts count_plan(const struct plan *plan);

/* Distributed work that computes: no reblock, checkpoint, read, write or bookkeeping. */
bool op_is_distributed_compute(const struct operation *op);
