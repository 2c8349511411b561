#include "model/cache.h"

struct nest nest_around(const struct nesting *nesting, uint32_t block) {
    const struct block *inner = &nesting->model->plan->blocks.items[block];
    if (inner->parent != NO_INDEX)
        return nesting->blocks[inner->parent];
    uint32_t call = nesting->calls[inner->function];
    return call == NO_INDEX ? (struct nest){NO_INDEX} : nest_of_op(nesting, call);
}

static bool runs_more_often(const struct nesting *nesting, uint32_t call, uint32_t other) {
    struct model *model = nesting->model;
    double runs = block_runs(model, model->plan->ops.items[call].block).most;
    double others = block_runs(model, model->plan->ops.items[other].block).most;
    return runs != others ? runs > others
                          : nest_of_op(nesting, call).loops > nest_of_op(nesting, other).loops;
}

static void nest_function(struct nesting *nesting, const struct function *function,
                          const bool *is_nested) {
    const struct plan *plan = nesting->model->plan;
    for (uint32_t at = function->first_block; at < function->end_block; at++) {
        const struct block *block = &plan->blocks.items[at];
        struct nest nest = nest_around(nesting, at);
        if (block_is_loop(block))
            nest = (struct nest){at, nest.loops + 1, nest.parfors + (block->kind == BLOCK_PARFOR)};
        nesting->blocks[at] = nest;
    }
    for (uint32_t op = function->first_op; op < function->end_op; op++) {
        uint32_t callee = callee_of(nesting->model, op);
        if (callee != NO_INDEX && !is_nested[callee] && !function->unoptimized &&
            (nesting->calls[callee] == NO_INDEX ||
             runs_more_often(nesting, op, nesting->calls[callee])))
            nesting->calls[callee] = op;
    }
}

struct nesting nesting_of(struct arena *arena, struct model *model) {
    const struct plan *plan = model->plan;
    struct nesting nesting = {model, NEW_ARRAY(arena, struct nest, plan->blocks.count),
                              arena_indices(arena, plan->functions.count)};
    bool *is_nested = NEW_ARRAY(arena, bool, plan->functions.count);
    for (uint32_t at = plan->functions.count; at-- > 0;) {
        uint32_t function = plan_calls(model)->callees_first[at];
        is_nested[function] = true;
        nest_function(&nesting, &plan->functions.items[function], is_nested);
    }
    return nesting;
}
