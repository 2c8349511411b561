/* The places of all operations, counted. */
#include "model/cache.h"

struct spark_use plan_spark_use(struct model *model) {
    struct spark_use use = {0};
    for (uint32_t op = 0; op < model->plan->ops.count; op++) {
        if (!expected_on_spark(model, op))
            continue;
        struct spark_cause cause = cause_of(model, op);
        add_spark_use(&use, &cause, plan_budget(model->plan));
    }
    return use;
}

struct spark_work count_spark_work(struct model *model, bool as_shown) {
    const struct plan *plan = model->plan;
    struct spark_work work = {0};
    for (uint32_t op = 0; op < plan->ops.count; op++) {
        if (!exec_is_distributed(as_shown ? exec_of(model, op) : op_in(plan, op)->exec) ||
            (as_shown ? is_idle_copy(model, function_of_op(plan, op))
                      : is_in_unoptimized(plan, op)))
            continue;
        if (does_work(model, op)) {
            work.count++;
            work.by_reason[(as_shown ? reason_of : planned_reason)(model, op).kind]++;
        } else if (!plan->is_hops) {
            work.by_reason[REASON_LOADS]++;
        }
    }
    return work;
}

struct what_if plan_what_if(struct arena *arena, struct model *model, double budget) {
    const struct plan *plan = model->plan;
    struct what_if what_if = {0};
    for (uint32_t op = 0; op < plan->ops.count; op++) {
        enum exec_type then = exec_at(model, op, budget);
        if (then == EXEC_NONE || !does_work(model, op))
            continue;
        what_if.distributed += exec_is_distributed(then);
        enum exec_type now = exec_at(model, op, plan_budget(plan));
        what_if.recompiled += now != exec_of(model, op);
        if (then != now)
            VEC_PUSH(arena, what_if.moves, op);
    }
    return what_if;
}

const struct heap_steps *plan_heap_steps(struct model *model) {
    const struct plan *plan = model->plan;
    struct cache *cache = cache_of(model);
    struct arena *arena = cache->arena;
    if (cache->heap_steps || plan_budget(plan) < 0)
        return cache->heap_steps;
    struct heap_steps *result = NEW(arena, struct heap_steps);
    ranked_vec ranked = {0}; /* the lowest budget weighs most */
    double highest = HALF_MB;
    for (uint32_t op = 0; op < plan->ops.count; op++) {
        double from = does_work(model, op) ? local_from_of(model, op) : 0;
        if (isinf(from))
            VEC_PUSH(arena, result->stuck, op);
        else
            highest = fmax(highest, from);
        if (isfinite(from) && from > plan_budget(plan))
            VEC_PUSH(arena, ranked, (struct ranked){-from, op});
    }
    result->single_node = has_no_cluster(model);
    result->known_heap_mb = heap_mb_for(highest);
    result->local_heap_mb =
        result->stuck.count || result->single_node ? UNKNOWN : result->known_heap_mb;
    VEC_SORT(ranked, heaviest_first);
    VEC_EACH (next, ranked) {
        if (!result->steps.count ||
            heap_mb_for(VEC_LAST(result->steps).budget) != heap_mb_for(-next->weight))
            VEC_PUSH(arena, result->steps, (struct budget_step){0});
        VEC_LAST(result->steps).budget = -next->weight;
        VEC_PUSH(arena, VEC_LAST(result->steps).ops, next->index);
    }
    return cache->heap_steps = result;
}
