#include "model/cache.h"

#define CELL_BYTES 8.0
/* An operation that needs this much is worth more than one thread. */
#define LARGE_OPERATION_BYTES (100 * MEGABYTE)

struct chain {
    double work;    /* of the heaviest chain that ends in an operation */
    uint32_t depth; /* of the longest one */
};

struct survey {
    struct arena *arena;
    struct model *model;
    struct parallelism *result;
    struct map thread_index;
    struct chain *chains; /* by operation */
    uint32_t *at_depth;   /* from a block's first operation on: how many lie at each depth */
};

/* Of its heaviest run. Copying a cell counts as one operation. */
static double work_of(struct model *model, uint32_t op) {
    double most = 0;
    for (struct task task = {model, op}; next_task(&task);) {
        struct work work = work_of_one_run(&task.load);
        if (!task.has_assumed_size)
            most = fmax(most, fmax(work.flops, fmax(work.read, work.written) / CELL_BYTES));
    }
    return most;
}

static void count_threads(struct survey *survey, uint32_t index, struct need need) {
    const struct plan *plan = survey->model->plan;
    const struct operation *op = op_in(plan, index);
    if (plan->is_hops || op->exec != EXEC_CP)
        return;
    int64_t threads = op_threads(plan, op);
    uint32_t entry = map_number(&survey->thread_index, (uint64_t)threads);
    if (entry == survey->result->threads.count)
        VEC_PUSH(survey->arena, survey->result->threads, (struct thread_use){.threads = threads});
    survey->result->threads.items[entry].instructions++;
    /* Indexing touches only what it returns, however large its input. */
    double touched = op_class_of(op) == OP_INDEX ? op_output_bytes(plan, op) : need.bytes;
    if (threads <= 1 && touched >= LARGE_OPERATION_BYTES)
        VEC_PUSH(survey->arena, survey->result->serial, index);
}

static struct chain chain_into(const struct survey *survey, uint32_t first, uint32_t index) {
    const struct plan *plan = survey->model->plan;
    struct chain chain = {0};
    EACH_OPERAND (operand, plan, op_in(plan, index)) {
        if (operand->role != ROLE_INPUT || operand->source - first >= index - first)
            continue;
        const struct chain *input = &survey->chains[operand->source];
        chain.work = fmax(chain.work, input->work);
        chain.depth = input->depth > chain.depth ? input->depth : chain.depth;
    }
    return chain;
}

static void survey_block(struct survey *survey, uint32_t index) {
    struct model *model = survey->model;
    const struct block *block = &model->plan->blocks.items[index];
    struct block_work total = {.block = index};
    for (uint32_t i = block->first_op; i < block->end_op; i++) {
        const struct operation *op = op_in(model->plan, i);
        struct chain chain = chain_into(survey, block->first_op, i);
        struct need need = op_needs_memory(model->plan, op) ? need_of(model, i) : (struct need){0};
        if (need.bytes > 0 || need.at_least) {
            double work = work_of(model, i);
            total.work += work;
            total.at_least |= need.at_least;
            chain.work += work;
            total.critical_path = fmax(total.critical_path, chain.work);
            uint32_t width = ++survey->at_depth[block->first_op + chain.depth++];
            total.width = width > total.width ? width : total.width;
            count_threads(survey, i, need);
        }
        survey->chains[i] = chain;
    }
    if (total.width)
        VEC_PUSH(survey->arena, survey->result->blocks, total);
}

static int most_work_first(const void *left, const void *right) {
    const struct block_work *a = left, *b = right;
    return a->work != b->work ? ORDER(b->work, a->work) : ORDER(a->block, b->block);
}

static int by_threads(const void *a, const void *b) {
    return ORDER(((const struct thread_use *)a)->threads, ((const struct thread_use *)b)->threads);
}

const struct parallelism *plan_parallelism(struct model *model) {
    struct cache *cache = cache_of(model);
    if (cache->parallelism)
        return cache->parallelism;
    struct arena *arena = cache->arena, *scratch = arena_child(arena);
    const struct plan *plan = model->plan;
    const struct resources *cores = &plan->header.cores;
    struct survey survey = {arena, model, NEW(arena, struct parallelism),
                            .thread_index = {scratch}};
    survey.chains = NEW_ARRAY(scratch, struct chain, plan->ops.count);
    survey.at_depth = NEW_ARRAY(scratch, uint32_t, plan->ops.count);
    survey.result->local_cores = cores->line ? cores->local : UNKNOWN;
    survey.result->remote_cores = cores->remote_count ? cores->remote[0] : UNKNOWN;
    VEC_EACH (block, plan->blocks)
        if (!plan->functions.items[block->function].unoptimized)
            survey_block(&survey, VEC_INDEX(plan->blocks, block));
    VEC_SORT(survey.result->blocks, most_work_first);
    VEC_SORT(survey.result->threads, by_threads);
    arena_destroy(scratch);
    return cache->parallelism = survey.result;
}

double parfor_workers(const struct parfor_memory *parfor, double budget) {
    if (budget < 0 || parfor->per_worker.likely < UNSIZED_BYTES)
        return UNKNOWN;
    return floor(fmax(0, budget - parfor->shared) / parfor->per_worker.likely);
}
