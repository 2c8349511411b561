/* What the driver holds as a plan runs, which heap that takes, and how much could run at once.
 * docs/memory-model.md states the model. */
#pragma once

#include "model/placements.h"

struct memory_peak {
    double bytes;
    struct range range; /* it holds the truth; `likely` is `bytes` */
    enum certainty certainty;
    uint32_t op; /* where it is first reached; NO_INDEX if nothing of known size lives */
    /* CERTAINTY_UNKNOWN has one of the next three reasons. */
    uint32_t unknown_sizes; /* matrices of unknown size */
    uint32_t unknown_calls; /* recursive calls, eval() and calls whose callee the dump lacks */
    bool partial;           /* the plan is a fragment, or too large to follow */
    bool at_least;          /* it is unknown, but surely no less than `bytes` */
};

/* A value that is live at the peak. */
struct live_value {
    const struct value *value;
    struct range bytes; /* more than the value's if it stands for many entries of a list */
    uint32_t origin;    /* the operation that made or first read it */
    uint32_t holder;    /* the function whose variables these are */
    VEC(symbol) names;  /* its aliases; none for a hop's unnamed result */
};

/* The highest live memory in one stretch of the program. */
struct memory_point {
    double bytes;
    uint32_t op;
};

enum { MAX_MEMORY_POINTS = 240 };

struct driver_memory {
    const struct plan *plan;
    struct memory_peak peak;
    uint32_t largest; /* the operation with the greatest need, or NO_INDEX */

    const struct demand *demand; /* of the whole program */
    uint32_t sure_op; /* of those whose shapes are known, the one that holds most at once */

    index_vec peak_calls;               /* the calls that lead to peak.op, outermost first */
    VEC(struct live_value) live;        /* at the peak, largest first */
    double other_workers;               /* what the other workers of a parfor hold then */
    VEC(struct memory_point) over_time; /* in the order in which operations first run */
    VEC(struct transfer) transfers;     /* in the order of `op` */
    VEC(struct parfor_memory) parfors;  /* in the order of `block` */
};

const struct driver_memory *plan_memory(struct model *model);

static inline struct need peak_need(const struct memory_peak *peak) {
    return (struct need){peak->bytes, peak->at_least, peak->certainty};
}

struct heap_advice {
    double megabytes;         /* UNKNOWN where no heap will do, or nothing is known */
    enum certainty certainty; /* CERTAINTY_UNKNOWN: what is known of the sizes needs so much */
    bool is_too_large;        /* no machine has what it would take */
    uint32_t op;              /* the operation that decides it, or NO_INDEX */
};

struct heaps {
    struct heap_advice to_run;        /* without an OutOfMemoryError */
    struct heap_advice without_spark; /* and with all work on the driver */
    /* And with no matrix written to disk; with Spark, if it cannot do without. */
    struct heap_advice without_eviction;
    bool needs_cluster; /* no machine has the heap to do all on the driver */
};

const struct heaps *plan_heaps(struct model *model);

/* Whether the heap that the plan was compiled for cannot hold one of its local operations. */
bool exceeds_heap(const struct driver_memory *memory);

/* Of a block's own operations, run once. Work is in floating-point operations. */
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
    int64_t local_cores, remote_cores; /* each may be UNKNOWN */
    VEC(struct block_work) blocks;     /* those that handle matrices, most work first */
    VEC(struct thread_use) threads;    /* local instructions on matrices, by rising thread count */
    index_vec serial;                  /* large local instructions with one thread, or no count */
};

const struct parallelism *plan_parallelism(struct model *model);

static inline struct need parfor_need(const struct parfor_memory *parfor) {
    return need_within(parfor->per_worker, false);
}

/* How many workers fit in the budget, rounded down. UNKNOWN without a budget, and where an
 * iteration adds nothing of known size. */
double parfor_workers(const struct parfor_memory *parfor, double budget);
