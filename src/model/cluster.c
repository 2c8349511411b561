#include "model/cluster.h"

#include "model/cache.h"
#include "systemds/heap.h"

/* In seconds, as on Spark's local-cluster. */
#define EXECUTORS_START 3.0
#define PER_JOB 0.06
#define PER_PARTITION 0.04 /* of a core: to fetch the task and its broadcasts, and to answer */

/* Assumed, in bytes a second for each executor: a solid-state disk, and 10 Gbit/s. */
#define DISK 5e8
#define NETWORK 1.25e9

static double partitions_of(const struct workload *load) {
    double largest = load->result.bytes;
    for (uint32_t at = 0; at < load->input_count; at++)
        largest = fmax(largest, load->inputs[at].bytes);
    return fmax(1, ceil(largest / PARTITION_BYTES));
}

/* All else is lazy, and runs as a part of a later job. */
static bool ends_stage(const struct task *task, const struct work *once, double collected) {
    return collected > 0 || once->shuffled > 0 || once->filed > 0 || task->load.result.bytes == 0;
}

/* The work's own figure has only what the same block fetches. */
static double collected_by(struct model *model, const struct task *task, const struct work *once) {
    return once->collected > 0 || !is_fetched_later(model, task) ? once->collected
                                                                 : task->load.result.bytes;
}

double rereading_seconds(const struct cluster *cluster, double bytes) {
    return bytes / (cluster->executors * DISK);
}

double cluster_seconds(struct model *model, const struct task *task, const struct work *once,
                       const struct rates *rates) {
    const struct cluster *cluster = &plan_cluster_cache(model)->cluster;
    double partitions = partitions_of(&task->load), collected = collected_by(model, task, once);
    /* The workers of a parfor share the cluster, so that their jobs take turns. */
    double workers = task->runs.in_sequence > 0 ? task->runs.count / task->runs.in_sequence : 1;
    double waves = ceil(partitions * workers / cluster->cores);
    bool is_job = ends_stage(task, once, collected);
    double of_cores = once->flops / rates->flops + once->read / rates->read +
                      once->written / rates->written + once->filed / rates->filed +
                      once->shuffled / rates->shuffled;
    double computing = waves * (of_cores / partitions + (is_job ? PER_PARTITION : 0));
    /* The driver packs a broadcast once, and the executors then pass it on among themselves. */
    double sending = (once->broadcast + collected) / rates->sent +
                     once->broadcast * log2(cluster->executors) / NETWORK;
    double streaming = workers * (once->filed + once->shuffled) / (cluster->executors * NETWORK);
    return fmax(computing, streaming) + sending + (is_job ? PER_JOB : 0) +
           workers * rereading_seconds(cluster, uncached_bytes(model, task));
}

double cluster_start_seconds(struct model *model) {
    return plan_cluster_cache(model)->cluster.is_in_process ? 0 : EXECUTORS_START;
}
