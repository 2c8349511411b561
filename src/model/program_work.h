/* The estimated work of a whole program. A cost is in seconds of a nominal core: see work_cost().
 */
#pragma once

#include "model/tasks.h"

/* An operation's cost in one calling context. */
struct work_part {
    uint32_t op, context; /* NO_INDEX where no call by name leads to it */
    double cost;
};

struct program_work {
    struct work total;
    double cost;        /* of `total` */
    double in_sequence; /* the same, with parfor loops divided by their workers */
    /* The parts of `in_sequence` that rest on assumed trips, and on bounds or assumed sizes. */
    double on_assumed_trips, on_vague_sizes;
    /* Per operation, its part of `in_sequence`. A file is charged to the first that reads it. */
    float *of_op;
    VEC(struct work_part) parts; /* the same by context, for a plan that has a script */
};

const struct program_work *plan_work(struct model *model);

/* What all runs of a task cost, one after the other. */
struct pricing {
    double (*cost)(void *context, const struct task *task, const struct work *once);
    void *context;
};

/* plan_work() at other prices, which `in_sequence` and its parts then are in. Not for the hops of
 * a script. */
const struct program_work *price_program(struct arena *arena, struct model *model,
                                         struct pricing pricing);
