#include "model/cluster_cache.h"

#include "base/hash.h"
#include "model/cache.h"
#include "systemds/heap.h"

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

/* An input that was there before its block began, so that it comes from the cache. */
struct stored_input {
    symbol name;
    uint64_t shape;
    double bytes, sure_bytes;
};

struct stored_inputs {
    struct stored_input items[MOST_EXTENTS];
    uint32_t count;
};

static bool is_stored(const struct plan *plan, const struct operand *operand) {
    uint32_t origin = operand_origin(plan, operand);
    return origin == NO_INDEX || op_class_of(&plan->ops.items[origin]) == OP_CACHE;
}

static double sure_bytes_of(const struct task *task, const struct value *value) {
    return task->has_assumed_size || task->has_vague_size
               ? 0
               : cached_bytes(value->rows.low, value->cols.low, value->nonzeros.low);
}

static const struct argument *next_matrix(const struct argument *argument,
                                          const struct argument *end) {
    while (argument < end && (argument->is_option || argument->value->kind == VALUE_SCALAR))
        argument++;
    return argument;
}

static struct stored_inputs stored_inputs_of(const struct plan *plan, const struct task *task) {
    struct stored_inputs stored = {0};
    const struct operation *op = &plan->ops.items[task->op];
    if (plan->is_hops || !task->execution || !task->load.is_distributed || task->load.is_fused ||
        !is_work(plan, task->op))
        return stored;
    double broadcast = fmax(work_of_one_run(&task->load).broadcast, task->execution->broadcast);
    const struct argument *argument = task->execution->arguments;
    const struct argument *end = argument + task->execution->argument_count;
    const struct extent *extent = task->load.inputs;
    EACH_OPERAND (operand, plan, op) {
        if (operand->role != ROLE_INPUT || operand->data_type == DATA_SCALAR)
            continue;
        argument = next_matrix(argument, end);
        if (argument == end || extent == task->load.inputs + task->load.input_count)
            break;
        if (is_stored(plan, operand) && extent->bytes > broadcast)
            stored.items[stored.count++] =
                (struct stored_input){operand->name,
                                      map_pair((uint32_t)fmod(extent->rows, UINT32_MAX),
                                               (uint32_t)fmod(extent->cols, UINT32_MAX)),
                                      cached_bytes(extent->rows, extent->cols, extent->nonzeros),
                                      sure_bytes_of(task, argument->value)};
        argument++;
        extent++;
    }
    return stored;
}

struct survey {
    struct arena *arena;
    struct cluster_cache *cache;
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
static bool is_new_matrix(struct survey *survey, uint32_t loop, uint32_t context,
                          const struct stored_input *input) {
    if (count_again(survey, HASH(loop, input->shape, context, input->name)) > 1 ||
        count_again(survey, HASH(loop, input->shape, context)) <=
            count_of(survey, HASH(loop, input->shape)))
        return false;
    count_again(survey, HASH(loop, input->shape));
    return true;
}

static void add_input(struct survey *survey, uint32_t loop, const struct task *task,
                      const struct stored_input *input) {
    struct cluster_cache *cache = survey->cache;
    if (map_get(&survey->data_of_loop, loop) == NO_INDEX) {
        map_put(&survey->data_of_loop, loop, cache->loops.count);
        VEC_PUSH(survey->arena, cache->loops, (struct looped_data){loop, .op = task->op});
    }
    map_put(&cache->loop_of_op, task->op, map_get(&survey->data_of_loop, loop));
    struct looped_data *data = &cache->loops.items[map_get(&survey->data_of_loop, loop)];
    data->read += input->bytes * task->runs.count;
    if (!is_new_matrix(survey, loop, task->execution->calling_context, input))
        return;
    data->bytes += input->bytes;
    data->sure_bytes += input->sure_bytes;
    if (input->bytes > data->largest) {
        data->largest = input->bytes;
        data->op = task->op;
    }
}

static void survey_loops(struct arena *arena, struct model *model, struct cluster_cache *cache) {
    struct arena *scratch = arena_child(arena);
    struct survey survey = {arena, cache, {scratch}, {scratch}};
    struct nesting nesting = nesting_of(scratch, model);
    struct task_source source = {model};
    VEC_EACH (op, *executed_operations(model)) {
        uint32_t loop = nest_of_op(&nesting, *op).loop;
        struct task task;
        for (bool more = loop != NO_INDEX && first_task(&source, *op, &task); more;
             more = next_task(&source, &task)) {
            struct stored_inputs stored = stored_inputs_of(model->plan, &task);
            for (uint32_t at = 0; at < stored.count && task.runs.count > 1; at++)
                add_input(&survey, loop, &task, &stored.items[at]);
        }
    }
    arena_destroy(scratch);
}

const struct cluster_cache *plan_cluster_cache(struct model *model) {
    struct cache *kept = cache_of(model);
    if (kept->cluster_cache)
        return kept->cluster_cache;
    struct cluster_cache *cache =
        NEW_WITH(kept->arena, struct cluster_cache, cluster_of(model->plan),
                 .loop_of_op.arena = kept->arena, .fetched.arena = kept->arena);
    VEC_EACH (transfer, plan_memory(model)->transfers)
        if (transfer->direction == TRANSFER_TO_DRIVER)
            map_put(&cache->fetched, transfer->origin, transfer->repeats);
    if (isfinite(cache->cluster.cache))
        survey_loops(kept->arena, model, cache);
    return kept->cluster_cache = cache;
}

/* Spark evicts no block for another of the same matrix, so what fitted first stays. */
double uncached_share(const struct cluster *cluster, const struct looped_data *data) {
    return data->bytes > cluster->cache ? 1 - cluster->cache / data->bytes : 0;
}

double uncached_bytes(struct model *model, const struct task *task) {
    const struct cluster_cache *cache = plan_cluster_cache(model);
    uint32_t loop = map_get(&cache->loop_of_op, task->op);
    if (loop == NO_INDEX)
        return 0;
    struct stored_inputs stored = stored_inputs_of(model->plan, task);
    double bytes = 0;
    for (uint32_t at = 0; at < stored.count; at++)
        bytes += stored.items[at].bytes;
    return bytes * uncached_share(&cache->cluster, &cache->loops.items[loop]);
}

bool is_fetched_later(struct model *model, const struct task *task) {
    uint32_t repeats = map_get(&plan_cluster_cache(model)->fetched, task->op);
    return repeats != NO_INDEX && (repeats || task->runs.count <= 1);
}
