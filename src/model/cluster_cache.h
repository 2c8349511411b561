/* The cluster that a plan runs on, and whether it can keep what each loop reads. */
#pragma once

#include "base/map.h"
#include "model/tasks.h"

struct cluster {
    double executors, cores; /* of all executors together */
    double cache;            /* bytes, likewise; INFINITY where nothing tells */
    bool is_in_process;      /* Spark ran in the driver, as it does in a record */
};

/* The matrices that Spark reads again in each trip of one loop. */
struct looped_data {
    uint32_t loop;
    double bytes;
    double sure_bytes; /* the part that rests on no assumption or worst case */
    uint32_t op;       /* reads the largest of them */
    double largest;
    double read; /* bytes, in the whole run */
};

struct cluster_cache {
    struct cluster cluster;
    VEC(struct looped_data) loops;
    struct map loop_of_op; /* into `loops`, for the operations that read such matrices */
    struct map fetched;    /* the operations whose results go to the driver: 1 if in every trip */
};

const struct cluster_cache *plan_cluster_cache(struct model *model);

/* The share of a loop's data that stays on the executors' disks. */
double uncached_share(const struct cluster *cluster, const struct looped_data *data);

/* The bytes that one run of a distributed task reads from there. */
double uncached_bytes(struct model *model, const struct task *task);

/* Whether the driver fetches each result of the task, if only in another block. */
bool is_fetched_later(struct model *model, const struct task *task);
