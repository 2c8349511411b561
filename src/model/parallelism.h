/* How much of a plan could run at once, and how much does. Work is an estimate in floating-point
 * operations, from the sizes of an operation's inputs and result: docs/memory-model.md has the
 * rules. */
#pragma once

#include "model/driver_memory.h"

/* An operation that needs this much is worth more than one thread. */
#define LARGE_OPERATION_BYTES (100.0 * 1024 * 1024)

/* Of a block's own operations, run once. */
struct block_work {
    uint32_t block;
    uint32_t width; /* the most operations at one depth of its data flow */
    double work;
    double critical_path; /* the most work on one chain of dependent operations */
    bool at_least;        /* some sizes are unknown */
};

struct thread_use {
    int64_t threads;
    uint32_t instructions;
};

struct parallelism {
    VEC(struct block_work) blocks;  /* those that handle matrices, most work first */
    VEC(struct thread_use) threads; /* local instructions on matrices, by rising thread count */
    index_vec serial;               /* large local instructions with one thread, or no count */
};

const struct parallelism *plan_parallelism(struct model *model);

static inline struct need parfor_need(const struct parfor_memory *parfor) {
    return need_within(parfor->per_worker, false);
}

/* How many workers fit in the budget, rounded down. UNKNOWN without a budget, and where an
 * iteration adds nothing of known size. */
double parfor_workers(const struct parfor_memory *parfor, double budget);
