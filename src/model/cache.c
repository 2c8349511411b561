#include "model/cache.h"

struct model *model_create(struct arena *arena, const struct plan *plan) {
    return NEW_WITH(arena, struct model, plan, arena);
}

void model_sections(struct dump *dump) {
    VEC_EACH (section, dump->sections)
        if (section_is(section, PLAN_SECTIONS))
            section->model = model_create(dump->arena, section->plan);
}

struct cache *cache_of(struct model *model) {
    if (!model->cache) {
        struct arena *arena = arena_child(model->arena);
        model->cache = NEW_WITH(arena, struct cache, arena);
    }
    return model->cache;
}

void model_forget(struct model *model) {
    if (model->cache)
        arena_destroy(model->cache->arena);
    model->cache = NULL;
}

struct model *model_as_compiled(struct model *model) {
    const struct plan *plan = plan_as_compiled(model->plan);
    plan = plan && plan->is_hops ? plan->script->runtime_plan : plan;
    if (!plan || plan == model->plan)
        return plan ? model : NULL;
    struct cache *cache = cache_of(model);
    if (!cache->twin) {
        cache->twin = model_create(cache->arena, plan);
        model_settle(cache->twin, model->settled.all.items, model->settled.all.count);
    }
    return cache->twin;
}

const struct inference *inference_of(struct model *model) {
    struct cache *cache = cache_of(model);
    if (!cache->inference)
        cache->inference = infer_plan(cache->arena, model->plan, &model->settled, false);
    return cache->inference;
}

const struct call_graph *plan_calls(struct model *model) {
    struct cache *cache = cache_of(model);
    if (cache->calls)
        return cache->calls;
    /* A dump's calls need no inference, since its eval() is never followed. */
    const struct inference *run = plan_is_compiled(model->plan) ? inference_of(model) : NULL;
    return cache->calls = call_graph_of(cache->arena, model->plan, run ? run->evals.items : NULL,
                                        run ? run->evals.count : 0);
}
