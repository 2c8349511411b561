/* What the driver holds as a plan runs: the peak of live memory, its rise and fall, the largest
 * operation and the data that moves to and from the cluster. docs/memory-model.md states the model.
 */
#pragma once

#include "model/handle.h"
#include "model/inference/inference.h"
#include "model/stated/need.h"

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

    /* What running operations hold at once, which cannot be evicted. */
    struct range pinned;
    double largest_pinned; /* one matrix among that */
    uint32_t pinned_op;    /* or NO_INDEX */
    double surely_pinned;  /* by one operation whose shapes are known */
    uint32_t sure_op;
    double buffered; /* the most in computed matrices at once */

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
