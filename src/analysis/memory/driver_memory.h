/* What the driver holds as a plan runs: the peak of live memory, its course, the largest operation
 * and the data that moves to and from the cluster. docs/memory.md states the model. */
#pragma once

#include "analysis/calls.h"
#include "analysis/memory/need.h"

struct memory_peak {
    double bytes;
    uint32_t op;            /* where it is first reached; NO_INDEX if nothing of known size lives */
    bool at_least;          /* a lower bound, for one of the next three reasons */
    uint32_t unknown_sizes; /* matrices of unknown size */
    uint32_t unknown_calls; /* recursive calls, eval() and calls whose callee the dump lacks */
    bool partial;           /* the plan is a fragment or one recompiled block */
};

/* A value that is live at the peak. */
struct live_value {
    double bytes;      /* UNKNOWN if it is */
    uint32_t origin;   /* the operation that made or first read it */
    uint32_t holder;   /* the function whose variables these are */
    VEC(symbol) names; /* its aliases; none for a hop's unnamed result */
    bool is_scratch;   /* the working memory of the operation `origin` */
};

enum transfer_direction { TRANSFER_TO_DRIVER, TRANSFER_TO_CLUSTER };

struct transfer {
    double bytes;      /* UNKNOWN if it is */
    uint32_t op;       /* the operation whose input has to move */
    uint32_t origin;   /* the operation that made the value; it may lie in another function */
    symbol name;       /* the variable that `op` reads; 0 for a hop's unnamed result */
    uint8_t direction; /* enum transfer_direction */
    bool repeats;      /* a loop makes the value anew, so it moves in every iteration */
};

/* The highest live memory in one stretch of the program. */
struct course_point {
    double bytes;
    uint32_t op;
};

enum { MAX_COURSE_POINTS = 240 };

struct parfor_memory {
    uint32_t block;
    double shared;     /* live on the driver, and made before the loop */
    double per_worker; /* the most that one iteration adds */
    bool at_least;     /* the body has values of unknown size */
};

enum memory_detail {
    MEMORY_BRIEF, /* `peak`, `largest` and driver_need() */
    MEMORY_FULL,
};

struct driver_memory {
    const struct plan *plan;
    struct memory_peak peak;
    uint32_t largest;                 /* the operation with the greatest need, or NO_INDEX */
    const struct op_records *records; /* private: see driver_need() */

    /* MEMORY_FULL only. */
    index_vec peak_calls;              /* the calls that lead to peak.op, outermost first */
    VEC(struct live_value) live;       /* at the peak, largest first */
    VEC(struct course_point) course;   /* in program order; a function is opened at one call */
    VEC(struct transfer) transfers;    /* in the order of `op` */
    VEC(struct parfor_memory) parfors; /* in the order of `block` */
};

/* Covers every function but the unoptimized copies; the peak is that of the main program. */
struct driver_memory *driver_memory_of(struct arena *arena, const struct plan *plan,
                                       const struct call_graph *calls, enum memory_detail detail);

/* Like op_need(), but an instruction's inputs are followed across blocks and calls. */
struct need driver_need(const struct driver_memory *memory, uint32_t op);
