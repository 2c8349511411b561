/* Where a line's work runs, by the calling contexts that the line leads to. */
#include "model/cache.h"
#include "systemds/names.h"

/* Work that some budget sends to Spark. */
struct mover {
    struct spark_cause cause;
    const char *inside;
};

struct movers {
    VEC(struct mover) all;
    bool is_listed;
};

/* Who leads where, made for all lines at once. */
struct reach {
    VEC(const struct execution *) *of_context;
    index_vec *callees; /* by operation: calling contexts */
    struct movers *of_line;
};

static struct reach *reach_of(struct model *model) {
    struct cache *cache = cache_of(model);
    if (cache->reach)
        return cache->reach;
    const struct inference *run = inference_of(model);
    struct reach *reach = cache->reach = NEW(cache->arena, struct reach);
    reach->of_context = arena_alloc(cache->arena, run->contexts.count, sizeof *reach->of_context);
    reach->callees = NEW_ARRAY(cache->arena, index_vec, model->plan->ops.count);
    reach->of_line = NEW_ARRAY(cache->arena, struct movers, script_lines(model)->count);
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

struct search {
    struct model *model;
    struct movers *movers;
    struct map by_op, contexts;
    index_vec open;
};

static void add_mover(struct search *search, struct mover mover) {
    uint32_t known = map_get(&search->by_op, mover.cause.op);
    if (known == NO_INDEX) {
        map_put(&search->by_op, mover.cause.op, search->movers->all.count);
        VEC_PUSH(cache_of(search->model)->arena, search->movers->all, mover);
    } else if (mover.cause.local_from > search->movers->all.items[known].cause.local_from) {
        search->movers->all.items[known] = mover;
    }
}

static void open_context(struct search *search, uint32_t context) {
    if (map_get(&search->contexts, context) == NO_INDEX)
        VEC_PUSH(search->contexts.arena, search->open, context);
    map_put(&search->contexts, context, 0);
}

static void follow_call(struct search *search, uint32_t op, const char *inside) {
    struct model *model = search->model;
    const struct inference *run = inference_of(model);
    VEC_EACH (callee, reach_of(model)->callees[op]) {
        symbol key = model->plan->functions.items[run->contexts.items[*callee]->function].key;
        const char *name = inside ? inside : name_of_key(plan_text(model->plan, key));
        for (open_context(search, *callee); search->open.count;) {
            uint32_t context = search->open.items[--search->open.count];
            VEC_EACH (each, reach_of(model)->of_context[context])
                add_mover(search, (struct mover){cause_in(model, (*each)->op, *each), name});
            VEC_EACH (call, run->contexts.items[context]->calls)
                open_context(search, call->callee);
        }
    }
}

static const struct movers *movers_of(struct model *model, const struct line_facts *line) {
    struct movers *movers = &reach_of(model)->of_line[line->index];
    if (movers->is_listed || !line->ops.count)
        return movers;
    struct arena *scratch = arena_child(cache_of(model)->arena);
    struct search search = {model, movers, {.arena = scratch}, {.arena = scratch}};
    VEC_EACH (op, line->ops) {
        const char *inside = inlined_into(model, *op, line);
        if (is_work(model->plan, *op) && local_from_of(model, *op) > 0)
            add_mover(&search, (struct mover){cause_of(model, *op), inside});
        follow_call(&search, *op, inside);
    }
    movers->is_listed = true;
    arena_destroy(scratch);
    return movers;
}

struct line_spark line_spark_at(struct model *model, const struct line_facts *line, double budget) {
    struct line_spark spark = {0};
    VEC_EACH (mover, movers_of(model, line)->all) {
        if (mover->cause.local_from <= budget)
            continue;
        spark.use.undecided += mover->cause.is_undecided;
        if (is_likelier_cause(&mover->cause, spark.use.count++ ? &spark.use.cause : NULL, budget)) {
            spark.use.cause = mover->cause;
            spark.inside = mover->inside;
        }
    }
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
    struct search search = {.contexts.arena = scratch}; /* of functions, here */
    uint32_t count = 0;
    VEC_EACH (op, line->ops) {
        uint32_t callee = callee_of(model, *op);
        count += planned_on_spark(plan, *op);
        if (callee != NO_INDEX && is_builtin_function(plan, callee) &&
            !is_in_builtin(plan->script, line->location))
            open_context(&search, callee);
    }
    while (search.open.count) {
        uint32_t index = search.open.items[--search.open.count];
        for (uint32_t op = plan->functions.items[index].first_op;
             op < plan->functions.items[index].end_op; op++)
            count += planned_on_spark(plan, op);
        for (uint32_t edge = calls->nodes[index].first_edge; edge < calls->nodes[index].end_edge;
             edge++)
            open_context(&search, calls->edges.items[edge].callee);
    }
    arena_destroy(scratch);
    return count;
}

uint32_t line_elsewhere(const struct plan *plan, const struct line_facts *line) {
    VEC_EACH (op, line->ops)
        if (plan->ops.items[*op].exec > EXEC_CP && !op_is_distributed(&plan->ops.items[*op]) &&
            is_work(plan, *op))
            return *op;
    return NO_INDEX;
}
