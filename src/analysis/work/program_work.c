#include "analysis/work/program_work.h"

#include "base/map.h"

/* Past this a cost means nothing, and a float could not hold sums of them. */
#define HIGHEST_COST 1e25

struct unread_file {
    uint32_t op;
    uint32_t earlier; /* another of the same shape, or NO_INDEX */
    float cost;
};

struct tally {
    struct arena *scratch;
    struct task_source source;
    struct program_work *work;
    VEC(struct unread_file) files;
    struct map file_of_shape; /* into `files`, counted from 1; 0 once all are read */
};

static uint64_t shape_key(const struct extent *extent) {
    return map_pair((uint32_t)fmin(extent->rows, UINT32_MAX),
                    (uint32_t)fmin(extent->cols, UINT32_MAX));
}

static uint32_t unread_like(const struct tally *tally, const struct extent *extent) {
    uint32_t entry = map_get(&tally->file_of_shape, shape_key(extent));
    return entry == NO_INDEX ? NO_INDEX : entry - 1;
}

/* SystemDS reads a file when it first needs it. The shape tells which one an input is. */
static void charge_files(struct tally *tally, const struct task *task) {
    for (uint32_t input = 0; input < task->load.input_count; input++) {
        uint32_t at = unread_like(tally, &task->load.inputs[input]);
        if (at == NO_INDEX)
            continue;
        const struct unread_file *file = &tally->files.items[at];
        tally->work->of_op[file->op] = 0;
        tally->work->of_op[task->op] += file->cost;
        map_put(&tally->file_of_shape, shape_key(&task->load.inputs[input]), file->earlier + 1);
    }
}

static void add_task(struct tally *tally, const struct task *task) {
    struct program_work *work = tally->work;
    struct work once = work_of_one_run(&task->load);
    double cost = fmin(work_cost(&once) * task->runs.in_sequence, HIGHEST_COST);
    work_add(&work->total, &once, fmin(task->runs.count, HIGHEST_COST));
    work->in_sequence += cost;
    work->on_assumed_trips += task->runs.guessed_loops ? cost : 0;
    work->on_vague_sizes += task->has_vague_size ? cost : 0;
    work->of_op[task->op] += (float)cost;
    if (task->load.opcode->op_class == OP_READ) {
        VEC_PUSH(
            tally->scratch, tally->files,
            (struct unread_file){task->op, unread_like(tally, &task->load.result), (float)cost});
        map_put(&tally->file_of_shape, shape_key(&task->load.result), tally->files.count);
    } else if (!task->load.is_fused) {
        charge_files(tally, task);
    }
}

struct stretch {
    uint32_t next, end; /* operations */
};

/* In the order of a first run: a function comes at its first call. */
static void add_from(struct tally *tally, uint32_t start, bool *is_added) {
    const struct plan *plan = tally->source.plan;
    VEC(struct stretch) open = {0};
    for (uint32_t callee = start; callee != NO_INDEX || open.count;) {
        if (callee != NO_INDEX && !is_added[callee]) {
            const struct function *function = &plan->functions.items[callee];
            is_added[callee] = true;
            VEC_PUSH(tally->scratch, open, (struct stretch){function->first_op, function->end_op});
        }
        callee = NO_INDEX;
        while (open.count && callee == NO_INDEX) {
            if (VEC_LAST(open).next >= VEC_LAST(open).end) {
                open.count--;
                continue;
            }
            uint32_t op = VEC_LAST(open).next++;
            struct task task;
            for (bool more = first_task(&tally->source, op, &task); more;
                 more = next_task(&tally->source, &task))
                add_task(tally, &task);
            if (op_class_of(&plan->ops.items[op]) == OP_CALL)
                callee = op_callee(plan, &plan->ops.items[op]);
        }
    }
}

struct program_work *program_work_of(struct arena *arena, const struct plan *plan) {
    struct arena *scratch = arena_child(arena);
    struct program_work *work = NEW(arena, struct program_work);
    work->of_op = NEW_ARRAY(arena, float, plan->ops.count);
    struct tally tally = {scratch, task_source_of(scratch, plan), work,
                          .file_of_shape.arena = scratch};
    bool *is_added = NEW_ARRAY(scratch, bool, plan->functions.count);
    add_from(&tally, plan->main, is_added);
    for (uint32_t function = 0; function < plan->functions.count; function++)
        add_from(&tally, function, is_added);
    work->cost = work_cost(&work->total);
    arena_destroy(scratch);
    return work;
}
