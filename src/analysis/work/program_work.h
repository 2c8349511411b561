/* The estimated work of a whole program. A cost is in seconds of a nominal core: see work_cost().
 */
#pragma once

#include "analysis/work/tasks.h"

struct program_work {
    struct work total;
    double cost;        /* of `total` */
    double in_sequence; /* the same, with parfor loops divided by their workers */
    /* The parts of `in_sequence` that rest on assumed trips, and on bounds or assumed sizes. */
    double on_assumed_trips, on_vague_sizes;
    /* Per operation, its part of `in_sequence`. A file is charged to the first that reads it. */
    float *of_op;
};

struct program_work *program_work_of(struct arena *arena, const struct plan *plan);
