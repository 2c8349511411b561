#include "model/cache.h"

/* More threads than this get no more out of memory, or of a disk. */
#define MOST_MEMORY_THREADS 8.0
/* SystemDS starts no threads for an operation of less than this. */
#define LEAST_SHARED_SECONDS 2e-4

/* A binary file is read this many times as fast as it is written. */
#define LOADING_GAIN 2.0

/* A result that stays in the processor's cache costs less than one in fresh memory, which a single
 * thread clears. */
static double allocated(double bytes) {
    const double cache = 4 * MEGABYTE, in_cache = 1.0 / 3;
    return bytes * (in_cache * cache + bytes) / (cache + bytes);
}

/* A hop, and an instruction that has yet to be recompiled for the driver, name no threads. */
static bool is_threaded(const struct plan *plan, const struct task *task) {
    const struct operation *op = op_in(plan, task->op);
    switch (opcode_work(task->load.opcode)) {
    case WORK_OF_ELIMINATION:
    case WORK_OF_SPECTRUM:
    case WORK_OF_SLICE:
    case WORK_OF_UPDATE:
        return false;
    case WORK_OF_FILE:
        return true;
    default:
        return plan->is_hops || op->exec != EXEC_CP || op_threads(plan, op) > 0;
    }
}

/* A result that is too large for the write buffer goes straight to disk. Smaller ones push each
 * other out once the buffer is full, if only a few of them fit. */
static double evicted_by(struct model *model, const struct task *task) {
    enum { FEW = 3 };
    double buffer = buffer_bytes(plan_budget(model->plan), plan_buffer_percent(model->plan));
    double bytes = task->load.result.bytes;
    enum work_rule rule = opcode_work(task->load.opcode);
    if (buffer <= 0 || task->load.is_fused || task->load.is_in_place || rule == WORK_OF_FILE ||
        rule == WORK_OF_GENERATING)
        return 0;
    if (bytes > buffer)
        return bytes;
    return FEW * bytes > buffer && plan_memory(model)->demand->buffered > buffer ? bytes / 2 : 0;
}

/* A plan only declares its files. The executors read those that the driver has no room for. */
static bool is_read_by_cluster(struct model *model, const struct task *task) {
    double budget = plan_budget(model->plan);
    return task->load.opcode->op_class == OP_READ && budget > 0 &&
           task->load.result.bytes > budget && !has_no_cluster(model);
}

/* A reblock or checkpoint of what fits on the driver leaves it there, and the read has its cost. */
static bool only_loads(struct model *model, const struct task *task) {
    enum op_class op_class = task->load.opcode->op_class;
    return (op_class == OP_REBLOCK || op_class == OP_CACHE) &&
           task->load.result.bytes < plan_budget(model->plan) && !is_forced_on_spark(model);
}

struct seconds task_seconds(const struct task *task, const struct work *once) {
    struct model *model = task->model;
    const struct rates *rates = &nominal_rates;
    struct seconds seconds = {0};
    double runs = task->runs.in_sequence;
    seconds.of[TIME_RECOMPILING] = runs * once->recompiled / rates->recompiled;
    if (only_loads(model, task))
        return seconds;
    if (task->load.is_distributed || is_read_by_cluster(model, task)) {
        seconds.of[TIME_SPARK] = runs * cluster_seconds(task, once);
        return seconds;
    }
    bool is_shared = is_threaded(model->plan, task) && work_cost(once) > LEAST_SHARED_SECONDS;
    /* The workers of a parfor divide the cores among them. */
    double cores = (double)model->plan->header.cores.local / workers_of(task);
    double threads = is_shared ? fmax(1, cores) : 1;
    double streams = fmin(threads, MOST_MEMORY_THREADS);
    seconds.of[TIME_FLOPS] = runs * once->flops / rates->flops / threads;
    if (once->filed > 0) {
        bool loads = task->load.opcode->op_class == OP_READ && !task->load.is_text;
        seconds.of[TIME_FILES] =
            runs * once->filed / rates->filed / streams / (loads ? LOADING_GAIN : 1);
    } else {
        seconds.of[TIME_READ] = runs * once->read / rates->read / streams;
        seconds.of[TIME_WRITTEN] = runs * allocated(once->written) / rates->written;
    }
    seconds.of[TIME_STEPS] = runs * once->local_steps / rates->local_steps;
    if (!plan_is_python(model->plan))
        seconds.of[TIME_EVICTING] = runs * evicted_by(model, task) / rates->evicted;
    return seconds;
}

double seconds_in_all(const struct seconds *seconds) {
    double sum = 0;
    for (size_t part = 0; part < TIME_PART_COUNT; part++)
        sum += seconds->of[part];
    return sum;
}
