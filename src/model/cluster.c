/* What the executors keep, and how long they take. docs/memory-model.md states the model. */
#include "base/hash.h"
#include "model/cache.h"

/* In seconds, as on Spark's local-cluster. */
#define PER_JOB 0.06
#define PER_PARTITION 0.04 /* of a core: to fetch the task and its broadcasts, and to answer */

/* Assumed, in bytes a second for each executor: a solid-state disk, and 10 Gbit/s. */
#define DISK 5e8
#define NETWORK 1.25e9

/* For a dump that does not tell: as for a script. */
enum { USUAL_EXECUTORS = 4, USUAL_EXECUTOR_CORES = 4 };

static struct cluster cluster_of(const struct plan *plan) {
    const struct script_info *script = plan->kept ? plan->kept : plan->script;
    struct machine machine = script ? script->machine : (struct machine){0};
    if (plan_record(plan))
        return (struct cluster){1, fmax((double)machine.cores, 1),
                                cache_of_executor((double)machine.heap), true};
    double executors = (double)machine.executors;
    if (executors > 0)
        return (struct cluster){executors, executors * fmax((double)machine.executor_cores, 1),
                                executors * cache_of_executor((double)machine.executor_memory)};
    const struct resources *printed = &plan->header.cores;
    double cores = printed->remote_count && printed->remote[0] > 0
                       ? (double)printed->remote[0]
                       : USUAL_EXECUTORS * USUAL_EXECUTOR_CORES;
    return (struct cluster){ceil(cores / USUAL_EXECUTOR_CORES), cores, INFINITY};
}

struct survey {
    struct arena *arena;
    struct cluster *cluster;
    struct map data_of_loop;
    struct map counts; /* of names, and of the matrices of one shape in a context and in a loop */
};

static uint32_t count_of(const struct survey *survey, uint64_t key) {
    uint32_t count = map_get(&survey->counts, key);
    return count == NO_INDEX ? 0 : count;
}

static uint32_t count_again(struct survey *survey, uint64_t key) {
    map_put(&survey->counts, key, count_of(survey, key) + 1);
    return count_of(survey, key);
}

/* Two names in one function are two matrices. Another function's of that shape may be the same. */
static bool is_new_matrix(struct survey *survey, uint32_t loop, uint32_t context, symbol name,
                          const struct extent *extent) {
    uint64_t shape = HASH(loop, (uint32_t)fmod(extent->rows, UINT32_MAX),
                          (uint32_t)fmod(extent->cols, UINT32_MAX));
    if (count_again(survey, HASH(shape, context, name)) > 1 ||
        count_again(survey, HASH(shape, context)) <= count_of(survey, shape))
        return false;
    count_again(survey, shape);
    return true;
}

static void add_input(struct survey *survey, uint32_t loop, const struct task *task, symbol name,
                      const struct extent *extent, const struct value *value) {
    struct cluster *cluster = survey->cluster;
    double bytes = cached_bytes(extent->rows, extent->cols, extent->nonzeros);
    cluster->stored_bytes[task->execution->index] += bytes;
    if (task->runs.count <= 1)
        return;
    uint32_t index = map_number(&survey->data_of_loop, loop);
    if (index == cluster->loops.count)
        VEC_PUSH(survey->arena, cluster->loops, (struct looped_data){.op = task->op});
    map_put(&cluster->loop_of_op, task->op, index);
    struct looped_data *data = &cluster->loops.items[index];
    data->read += bytes * task->runs.count;
    if (!is_new_matrix(survey, loop, task->execution->calling_context, name, extent))
        return;
    data->bytes += bytes;
    if (!task->has_assumed_size && !task->has_vague_size)
        data->sure_bytes += cached_bytes(value->rows.low, value->cols.low, value->nonzeros.low);
    data->op = bytes > data->largest ? task->op : data->op;
    data->largest = fmax(data->largest, bytes);
}

/* An input that was there before its block began comes from the cache, unless it is broadcast. */
static void add_inputs(struct survey *survey, uint32_t loop, const struct task *task) {
    const struct plan *plan = task->model->plan;
    double broadcast = fmax(work_of_one_run(&task->load).broadcast, task->execution->broadcast);
    const struct argument *argument = task->execution->arguments;
    const struct extent *extent = task->load.inputs, *end = extent + task->load.input_count;
    EACH_OPERAND (operand, plan, op_in(plan, task->op)) {
        if (operand->role != ROLE_INPUT || operand->data_type == DATA_SCALAR || extent == end)
            continue;
        /* Each extent was taken from such an argument. */
        while (argument->is_option || argument->value->kind == VALUE_SCALAR)
            argument++;
        uint32_t origin = operand_origin(plan, operand);
        if ((origin == NO_INDEX || class_in(plan, origin) == OP_CACHE) && extent->bytes > broadcast)
            add_input(survey, loop, task, operand->name, extent, argument->value);
        argument++;
        extent++;
    }
}

static void survey_loops(struct arena *arena, struct model *model, struct cluster *cluster) {
    struct arena *scratch = arena_child(arena);
    struct survey survey = {arena, cluster, {scratch}, {scratch}};
    struct nesting nesting = nesting_of(scratch, model);
    cluster->stored_bytes = NEW_ARRAY(arena, double, inference_of(model)->executions);
    VEC_EACH (op, *executed_operations(model)) {
        uint32_t loop = nest_of_op(&nesting, *op).loop;
        for (struct task task = {model, *op}; loop != NO_INDEX && next_task(&task);)
            if (task.execution && task.load.is_distributed && !task.load.is_fused &&
                is_work(model->plan, *op))
                add_inputs(&survey, loop, &task);
    }
    /* Spark evicts no block for another of the same matrix, so what fitted first stays. */
    VEC_EACH (data, cluster->loops) {
        data->uncached = data->bytes > cluster->cache ? 1 - cluster->cache / data->bytes : 0;
        data->seconds = data->read * data->uncached / (cluster->executors * DISK);
    }
    arena_destroy(scratch);
}

const struct cluster *plan_cluster(struct model *model) {
    struct cache *cache = cache_of(model);
    if (cache->cluster)
        return cache->cluster;
    struct cluster *cluster = NEW(cache->arena, struct cluster);
    *cluster = cluster_of(model->plan);
    cluster->loop_of_op.arena = cluster->fetched.arena = cache->arena;
    VEC_EACH (transfer, plan_memory(model)->transfers)
        if (transfer->direction == TRANSFER_TO_DRIVER)
            map_put(&cluster->fetched, transfer->origin, transfer->repeats);
    if (isfinite(cluster->cache) && !model->plan->is_hops)
        survey_loops(cache->arena, model, cluster);
    return cache->cluster = cluster;
}

static double partitions_of(const struct workload *load) {
    double largest = load->result.bytes;
    for (uint32_t at = 0; at < load->input_count; at++)
        largest = fmax(largest, load->inputs[at].bytes);
    return fmax(1, ceil(largest / PARTITION_BYTES));
}

/* The work's own figure has only what the same block fetches. */
static double collected_by(const struct cluster *cluster, const struct task *task,
                           const struct work *once) {
    uint32_t repeats = map_get(&cluster->fetched, task->op);
    bool is_fetched_later = repeats != NO_INDEX && (repeats || task->runs.count <= 1);
    return once->collected > 0 || !is_fetched_later ? once->collected : task->load.result.bytes;
}

static double rereading_seconds(const struct cluster *cluster, const struct task *task) {
    uint32_t loop = map_get(&cluster->loop_of_op, task->op);
    if (loop == NO_INDEX)
        return 0;
    double bytes = cluster->stored_bytes[task->execution->index];
    return bytes * cluster->loops.items[loop].uncached / (cluster->executors * DISK);
}

double cluster_seconds(const struct task *task, const struct work *once) {
    const struct cluster *cluster = plan_cluster(task->model);
    const struct rates *rates = &nominal_rates;
    double partitions = partitions_of(&task->load), collected = collected_by(cluster, task, once);
    /* The workers of a parfor share the cluster, so that their jobs take turns. */
    double workers = workers_of(task), waves = ceil(partitions * workers / cluster->cores);
    /* All else is lazy, and runs as a part of a later job. */
    bool is_job =
        collected > 0 || once->shuffled > 0 || once->filed > 0 || task->load.result.bytes == 0;
    double of_cores = once->flops / rates->flops + once->read / rates->read +
                      once->written / rates->written + once->filed / rates->filed +
                      once->shuffled / rates->shuffled;
    double computing = waves * (of_cores / partitions + (is_job ? PER_PARTITION : 0));
    /* The driver packs a broadcast once, and the executors then pass it on among themselves. */
    double sending = (once->broadcast + collected) / rates->sent +
                     once->broadcast * log2(cluster->executors) / NETWORK;
    double streaming = workers * (once->filed + once->shuffled) / (cluster->executors * NETWORK);
    return fmax(computing, streaming) + sending + (is_job ? PER_JOB : 0) +
           workers * rereading_seconds(cluster, task);
}
