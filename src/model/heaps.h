/* Which heap a plan needs. */
#pragma once

#include "model/driver_memory.h"
#include "model/placements.h"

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
};

const struct heaps *plan_heaps(struct model *model);

/* Whether the heap that the plan was compiled for cannot hold one of its local operations. */
bool exceeds_heap(const struct driver_memory *memory);
