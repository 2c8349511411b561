/* Where a line's work runs, by the calling contexts that the line leads to. */
#include "model/cache.h"

/* Work that some budget sends to Spark. */
struct mover {
    struct spark_cause cause;
    const char *inside;
};

typedef VEC(struct mover) mover_vec;

/* Who leads where, made for all lines at once. */
struct reach {
    VEC(const struct execution *) *of_context;
    index_vec *callees;  /* by operation: calling contexts */
    mover_vec **of_line; /* each is listed on first use */
};

static struct reach *reach_of(struct model *model) {
    struct cache *cache = cache_of(model);
    if (cache->reach)
        return cache->reach;
    const struct inference *run = inference_of(model);
    struct reach *reach = cache->reach = NEW(cache->arena, struct reach);
    reach->of_context = arena_alloc(cache->arena, run->contexts.count, sizeof *reach->of_context);
    reach->callees = NEW_ARRAY(cache->arena, index_vec, model->plan->ops.count);
    reach->of_line = NEW_ARRAY(cache->arena, mover_vec *, script_lines(model)->count);
    VEC_EACH (op, run->executed)
        for (const struct execution *each = executions_of(model, *op); each; each = each->next)
            if (does_work(model, *op) && local_from_in(model, each) > 0)
                VEC_PUSH(cache->arena, reach->of_context[each->calling_context], each);
    VEC_EACH (context, run->contexts)
        VEC_EACH (call, (*context)->calls)
            if (call->runs.most > 0)
                VEC_PUSH(cache->arena, reach->callees[call->op], call->callee);
    return reach;
}

/* Calling contexts or functions, each of which is visited once. */
struct walk {
    struct map seen;
    index_vec open;
};

static void walk_to(struct walk *walk, uint32_t index) {
    if (map_get(&walk->seen, index) == NO_INDEX)
        VEC_PUSH(walk->seen.arena, walk->open, index);
    map_put(&walk->seen, index, 0);
}

struct search {
    struct model *model;
    mover_vec *movers;
    struct map by_op;
    struct walk contexts;
};

static void add_mover(struct search *search, struct mover mover) {
    uint32_t at = map_number(&search->by_op, mover.cause.op);
    if (at == search->movers->count)
        VEC_PUSH(cache_of(search->model)->arena, *search->movers, mover);
    else if (mover.cause.local_from > search->movers->items[at].cause.local_from)
        search->movers->items[at] = mover;
}

static void follow_call(struct search *search, uint32_t callee, const char *inside) {
    struct model *model = search->model;
    struct walk *walk = &search->contexts;
    if (!inside)
        inside = name_of_key(key_of_function(model->plan, context_of(model, callee)->function));
    for (walk_to(walk, callee); walk->open.count;) {
        uint32_t context = walk->open.items[--walk->open.count];
        VEC_EACH (each, reach_of(model)->of_context[context])
            add_mover(search, (struct mover){cause_in(model, (*each)->op, *each), inside});
        VEC_EACH (call, context_of(model, context)->calls)
            walk_to(walk, call->callee);
    }
}

static mover_vec *list_movers(struct model *model, const struct line_facts *line) {
    struct arena *arena = cache_of(model)->arena, *scratch = arena_child(arena);
    struct search search = {model, NEW(arena, mover_vec), {scratch}, {.seen.arena = scratch}};
    VEC_EACH (op, line->ops) {
        const char *inside = inlined_into(model, *op, line);
        if (is_work(model->plan, *op) && local_from_of(model, *op) > 0)
            add_mover(&search, (struct mover){cause_of(model, *op), inside});
        VEC_EACH (callee, reach_of(model)->callees[*op])
            follow_call(&search, *callee, inside);
    }
    arena_destroy(scratch);
    return search.movers;
}

struct line_spark line_spark_at(struct model *model, const struct line_facts *line, double budget) {
    mover_vec **movers = &reach_of(model)->of_line[line->index];
    if (!*movers)
        *movers = list_movers(model, line);
    struct line_spark spark = {0};
    VEC_EACH (mover, **movers)
        if (mover->cause.local_from > budget && add_spark_use(&spark.use, &mover->cause, budget))
            spark.inside = mover->inside;
    return spark;
}

budget_vec line_spark_steps(struct arena *arena, struct model *model,
                            const struct line_facts *line) {
    enum { MOST_STEPS_OF_A_LINE = 16 };
    budget_vec steps = {0};
    for (double budget = 0; steps.count < MOST_STEPS_OF_A_LINE;) {
        struct spark_use use = line_spark_at(model, line, budget).use;
        budget = use.cause.own_from > budget ? use.cause.own_from : use.cause.local_from;
        if (!use.count || isinf(budget))
            break;
        VEC_PUSH(arena, steps, budget);
    }
    return steps;
}

uint32_t line_planned_on_spark(struct model *model, const struct line_facts *line) {
    const struct plan *plan = model->plan;
    const struct call_graph *calls = plan_calls(model);
    struct arena *scratch = arena_child(cache_of(model)->arena);
    struct walk functions = {.seen.arena = scratch};
    uint32_t count = 0;
    VEC_EACH (op, line->ops) {
        uint32_t callee = callee_of(model, *op);
        count += planned_on_spark(plan, *op);
        if (callee != NO_INDEX && is_builtin_function(plan, callee) &&
            !is_in_builtin(plan->script, line->location))
            walk_to(&functions, callee);
    }
    while (functions.open.count) {
        uint32_t index = functions.open.items[--functions.open.count];
        const struct function *function = &plan->functions.items[index];
        for (uint32_t op = function->first_op; op < function->end_op; op++)
            count += planned_on_spark(plan, op);
        VEC_RANGE (edge, calls->edges, calls->nodes[index].first_edge, calls->nodes[index].end_edge)
            walk_to(&functions, edge->callee);
    }
    arena_destroy(scratch);
    return count;
}

uint32_t line_elsewhere(const struct plan *plan, const struct line_facts *line) {
    VEC_EACH (op, line->ops)
        if (plan->ops.items[*op].exec > EXEC_CP && !op_is_distributed(op_in(plan, *op)) &&
            is_work(plan, *op))
            return *op;
    return NO_INDEX;
}
