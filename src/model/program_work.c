#include "model/cache.h"

/* Past this a cost means nothing, and a float could not hold sums of them. */
#define HIGHEST_COST 1e25

struct unread_file {
    uint32_t op;
    uint32_t earlier; /* another of the same shape, or NO_INDEX */
    double cost;
    uint32_t first_part, end_part;
};

struct ledger {
    struct arena *arena, *scratch;
    struct model *model;
    pricing *price;
    void *context;
    const bool *is_fetched;
    bool *is_added;      /* by function */
    index_vec *contexts; /* by function: those that run */
    struct program_work *work;
    VEC(struct unread_file) files;
    struct map file_of_shape; /* into `files`, counted from 1; 0 once all are read */
};

static uint64_t shape_key(const struct extent *extent) {
    return map_pair((uint32_t)fmin(extent->rows, UINT32_MAX),
                    (uint32_t)fmin(extent->cols, UINT32_MAX));
}

static uint32_t unread_like(const struct ledger *ledger, const struct extent *extent) {
    uint32_t entry = map_get(&ledger->file_of_shape, shape_key(extent));
    return entry == NO_INDEX ? NO_INDEX : entry - 1;
}

/* An operation on scalars has no execution, and is shared out by the calls of its function. */
static void charge(struct ledger *ledger, const struct task *task, double cost) {
    struct model *model = task->model;
    struct program_work *work = ledger->work;
    work->of_op[task->op] += (float)cost;
    if (!model->plan->script)
        return;
    const index_vec *contexts = &ledger->contexts[function_of_op(model->plan, task->op)];
    if (task->execution || !contexts->count) {
        bool has_context = task->execution && !task->has_unknown_callers;
        uint32_t context = has_context ? task->execution->calling_context : NO_INDEX;
        VEC_PUSH(ledger->arena, work->parts, (struct work_part){task->op, context, cost});
        return;
    }
    double calls = 0;
    VEC_EACH (context, *contexts)
        calls += context_of(model, *context)->runs.in_sequence;
    VEC_EACH (context, *contexts) {
        double part = cost * context_of(model, *context)->runs.in_sequence / calls;
        VEC_PUSH(ledger->arena, work->parts, (struct work_part){task->op, *context, part});
    }
}

/* SystemDS reads a file when it first needs it. The shape tells which one an input is. */
static void charge_files(struct ledger *ledger, const struct task *task) {
    for (uint32_t input = 0; input < task->load.input_count; input++) {
        uint32_t at = unread_like(ledger, &task->load.inputs[input]);
        if (at == NO_INDEX)
            continue;
        const struct unread_file *file = &ledger->files.items[at];
        ledger->work->of_op[file->op] = 0;
        for (uint32_t part = file->first_part; part < file->end_part; part++)
            ledger->work->parts.items[part].cost = 0;
        charge(ledger, task, file->cost);
        map_put(&ledger->file_of_shape, shape_key(&task->load.inputs[input]), file->earlier + 1);
    }
}

static void add_task(struct ledger *ledger, const struct task *task) {
    struct program_work *work = ledger->work;
    struct work once = work_of_one_run(&task->load);
    double cost = fmin(ledger->price(ledger->context, task, &once), HIGHEST_COST);
    work_add(&work->total, &once, fmin(task->runs.count, HIGHEST_COST));
    work->in_sequence += cost;
    work->on_assumed_trips += task->runs.guessed_loops ? cost : 0;
    work->on_vague_sizes += task->has_vague_size ? cost : 0;
    uint32_t first_part = work->parts.count;
    charge(ledger, task, cost);
    if (task->load.opcode->op_class == OP_READ) {
        VEC_PUSH(ledger->scratch, ledger->files,
                 (struct unread_file){task->op, unread_like(ledger, &task->load.result), cost,
                                      first_part, work->parts.count});
        map_put(&ledger->file_of_shape, shape_key(&task->load.result), ledger->files.count);
    } else if (!task->load.is_fused) {
        charge_files(ledger, task);
    }
}

struct stretch {
    uint32_t next, end; /* operations */
};

/* In the order of a first run: a function comes at its first call. */
static void add_from(struct ledger *ledger, uint32_t callee) {
    const struct plan *plan = ledger->model->plan;
    VEC(struct stretch) open = {0};
    for (;;) {
        if (callee != NO_INDEX && !ledger->is_added[callee]) {
            const struct function *function = &plan->functions.items[callee];
            ledger->is_added[callee] = true;
            VEC_PUSH(ledger->scratch, open, (struct stretch){function->first_op, function->end_op});
        }
        while (open.count && VEC_LAST(open).next >= VEC_LAST(open).end)
            open.count--;
        if (!open.count)
            return;
        uint32_t op = VEC_LAST(open).next++;
        for (struct task task = {ledger->model, op, ledger->is_fetched[op]}; next_task(&task);)
            add_task(ledger, &task);
        callee = class_in(plan, op) == OP_CALL ? callee_of(ledger->model, op) : NO_INDEX;
    }
}

const struct program_work *price_program(struct arena *arena, struct model *model, pricing *price,
                                         void *context) {
    const struct plan *plan = model->plan;
    struct program_work *work =
        NEW_WITH(arena, struct program_work, .of_op = NEW_ARRAY(arena, float, plan->ops.count));
    struct arena *scratch = arena_child(arena);
    struct ledger ledger = {arena, scratch, model, price, context, .work = work};
    ledger.is_fetched = fetched_results(scratch, plan);
    ledger.is_added = NEW_ARRAY(scratch, bool, plan->functions.count);
    ledger.contexts = NEW_ARRAY(scratch, index_vec, plan->functions.count);
    ledger.file_of_shape.arena = scratch;
    for (uint32_t at = 0; at < inference_of(model)->contexts.count; at++)
        if (context_of(model, at)->runs.in_sequence > 0)
            VEC_PUSH(scratch, ledger.contexts[context_of(model, at)->function], at);
    add_from(&ledger, plan->main);
    for (uint32_t function = 0; function < plan->functions.count; function++)
        add_from(&ledger, function);
    work->cost = work_cost(&work->total);
    arena_destroy(scratch);
    return work;
}

/* Each of a script's hops does the work of its instructions. */
static const struct program_work *work_of_hops(struct arena *arena, struct model *model) {
    const struct program_work *real = plan_work(model_as_compiled(model));
    struct program_work *work = arena_duplicate(arena, real, sizeof *real);
    work->of_op = NEW_ARRAY(arena, float, model->plan->ops.count);
    work->parts = (__typeof__(work->parts)){0};
    VEC_EACH (part, real->parts) {
        const struct script_hop *hop = script_hop_of(model->plan->script->runtime_plan, part->op);
        if (hop && hop->op != NO_INDEX) {
            work->of_op[hop->op] += (float)part->cost;
            VEC_PUSH(arena, work->parts, (struct work_part){hop->op, NO_INDEX, part->cost});
        }
    }
    return work;
}

static double core_seconds(void *context, const struct task *task, const struct work *once) {
    (void)context;
    return work_cost(once) * task->runs.in_sequence;
}

const struct program_work *plan_work(struct model *model) {
    struct cache *cache = cache_of(model);
    if (!cache->work)
        cache->work = is_script_of_hops(model->plan)
                          ? work_of_hops(cache->arena, model)
                          : price_program(cache->arena, model, core_seconds, NULL);
    return cache->work;
}
