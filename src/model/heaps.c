#include "ir/python_program.h"
#include "model/cache.h"

/* The compiler's estimate may be a little above ours, and a plan for Spark fails in a small heap.
 */
#define ESTIMATE_MARGIN 1.1

static struct heap_advice advise(double megabytes, enum certainty certainty, uint32_t op) {
    bool is_too_large = megabytes > LARGEST_HEAP_MB;
    /* No dump states a heap that is needed. */
    certainty = certainty == CERTAINTY_KNOWN ? CERTAINTY_INFERRED : certainty;
    return (struct heap_advice){is_too_large ? UNKNOWN : megabytes, certainty, is_too_large, op};
}

static struct heap_advice larger(struct heap_advice a, struct heap_advice b) {
    struct heap_advice most =
        a.is_too_large || (!b.is_too_large && a.megabytes >= b.megabytes) ? a : b;
    if (a.certainty == CERTAINTY_ASSUMED || b.certainty == CERTAINTY_ASSUMED)
        most.certainty = CERTAINTY_ASSUMED;
    if (a.certainty == CERTAINTY_UNKNOWN || b.certainty == CERTAINTY_UNKNOWN)
        most.certainty = CERTAINTY_UNKNOWN;
    return most;
}

static struct heap_advice heap_to_run(const struct driver_memory *memory) {
    const struct demand *demand = memory->demand;
    enum certainty certainty = memory->peak.certainty == CERTAINTY_ASSUMED
                                   ? CERTAINTY_ASSUMED
                                   : certainty_of(demand->pinned, false);
    double percent = plan_buffer_percent(memory->plan);
    return advise(heap_mb_to_run(demand->pinned.likely, demand->largest, percent),
                  memory->peak.partial ? CERTAINTY_UNKNOWN : certainty, demand->pinned_op);
}

static struct heap_advice heap_to_keep(const struct driver_memory *memory) {
    double percent = plan_buffer_percent(memory->plan);
    return advise(heap_mb_to_keep(memory->peak.bytes, memory->demand->buffered, percent),
                  memory->peak.certainty, memory->peak.op);
}

/* A larger heap draws operations to the driver, which may need more again. */
static struct heap_advice with_steps(struct model *model, struct heap_advice heap,
                                     const struct heap_steps *steps) {
    VEC_EACH (step, steps->steps) {
        if (heap.is_too_large || heap_mb_for(step->budget) > heap_setting_mb(heap.megabytes))
            break;
        VEC_EACH (op, step->ops) {
            const struct execution *execution = largest_execution(model, *op);
            if (!execution)
                continue;
            double need = execution->need.likely;
            double megabytes = heap_mb_to_run(need, need / 2, plan_buffer_percent(model->plan));
            heap = larger(heap, advise(megabytes, certainty_of(execution->need, false), *op));
        }
    }
    return heap;
}

static struct heap_advice heap_off_spark(struct model *model, const struct heap_steps *steps) {
    uint32_t op = steps->steps.count ? VEC_LAST(steps->steps).ops.items[0] : NO_INDEX;
    return advise(fmax(steps->known_heap_mb, heap_mb_for(inference_of(model)->parfor_need)),
                  op == NO_INDEX ? CERTAINTY_INFERRED : need_of(model, op).certainty, op);
}

/* Merely to plan a Spark instruction or a parfor, SystemDS may start Spark. */
static bool compiles_for_spark(const struct plan *plan) {
    VEC_EACH (block, plan->blocks)
        if (block->kind == BLOCK_PARFOR)
            return true;
    VEC_EACH (op, plan->ops)
        if (op_is_distributed(op) && !op_is_bookkeeping(op))
            return true;
    return false;
}

static bool is_live_at_peak(const struct driver_memory *memory, const char *path) {
    VEC_EACH (live, memory->live) {
        const struct script_hop *hop =
            live->origin == NO_INDEX ? NULL : script_hop_of(memory->plan, live->origin);
        if (hop && hop->path && text_equal(hop->path, path))
            return true;
    }
    return false;
}

/* The Python API evicts nothing, and each compute() sends its own copy of the data. Java holds that
 * until Python collects its garbage, which may be after the last. */
static struct heap_advice heap_for_python(struct arena *arena, struct model *model) {
    const struct driver_memory *memory = plan_memory(model);
    double bytes = memory->peak.bytes;
    bool sends_again = false;
    struct symbols sent = symbols_create(arena);
    VEC_EACH (hop, model->plan->script->hops) {
        if (hop->writes || !python_sends(model->plan->script, hop->path) ||
            hop->instruction == NO_INDEX || !value_of_hop(model, hop))
            continue;
        double copies = fmax(1, runs_of(model, hop->instruction).count);
        bool is_first = !symbols_find(&sent, hop->path, strlen(hop->path));
        symbols_add(&sent, hop->path);
        sends_again |= copies > 1 || !is_first;
        copies -= is_first && is_live_at_peak(memory, hop->path);
        bytes += copies * value_of_hop(model, hop)->bytes.likely;
    }
    enum certainty certainty = certainty_of(memory->peak.range, false);
    if (sends_again && certainty != CERTAINTY_UNKNOWN)
        certainty = CERTAINTY_WORST_CASE;
    return advise(heap_mb_to_keep(bytes, 0, 0), certainty, memory->peak.op);
}

/* With a cluster, Spark needs room itself, and a heap that avoids it must hold all the work. */
static void weigh_spark(struct model *model, const struct heap_steps *steps, struct heaps *heaps) {
    struct heap_advice local = heap_off_spark(model, steps);
    bool may_be_local = !local.is_too_large && !steps->stuck.count;
    double least = SMALLEST_SPARK_HEAP_MB;
    double compiled = ESTIMATE_MARGIN * inference_of(model)->most_compiled;
    if (may_be_local && !compiles_for_spark(model->plan))
        least = fmin(least, fmax(local.megabytes, heap_mb_for(compiled)));
    heaps->to_run = with_steps(
        model, larger(heaps->to_run, advise(least, CERTAINTY_INFERRED, NO_INDEX)), steps);
    if (!steps->stuck.count || local.is_too_large)
        heaps->without_spark = larger(local, heaps->to_run);
    if (!may_be_local || !steps->steps.count)
        return;
    struct arena *scratch = arena_child(cache_of(model)->arena);
    const struct driver_memory *all =
        driver_memory_of(scratch, infer_plan(scratch, model->plan, &model->settled, true));
    heaps->without_spark = larger(heaps->without_spark, heap_to_run(all));
    if (!heaps->without_spark.is_too_large)
        heaps->without_eviction = heap_to_keep(all);
    arena_destroy(scratch);
}

const struct heaps *plan_heaps(struct model *model) {
    struct cache *cache = cache_of(model);
    if (cache->heaps)
        return cache->heaps;
    const struct driver_memory *memory = plan_memory(model);
    const struct heap_steps *steps = inference_of(model)->gave_up ? NULL : plan_heap_steps(model);
    const struct heap_advice none = {UNKNOWN, CERTAINTY_UNKNOWN, false, NO_INDEX};
    struct heaps heaps = {heap_to_run(memory), none, heap_to_keep(memory)};
    if (steps && steps->single_node)
        heaps.without_spark = heaps.to_run;
    else if (steps)
        weigh_spark(model, steps, &heaps);
    heaps.without_eviction =
        larger(heaps.without_eviction,
               heaps.without_spark.megabytes > 0 ? heaps.without_spark : heaps.to_run);
    if (plan_is_python(model->plan))
        heaps.to_run = heaps.without_spark = heaps.without_eviction =
            heap_for_python(cache->arena, model);
    if (memory->peak.op == NO_INDEX && memory->peak.certainty == CERTAINTY_UNKNOWN)
        heaps.to_run = heaps.without_eviction = none;
    heaps.needs_cluster = heaps.without_spark.is_too_large || heaps.to_run.is_too_large;
    return cache->heaps = arena_duplicate(cache->arena, &heaps, sizeof heaps);
}

bool exceeds_heap(const struct driver_memory *memory) {
    double budget = plan_budget(memory->plan), pinned = memory->demand->surely_pinned;
    double held = plan_is_python(memory->plan) ? fmax(pinned, memory->peak.range.low) : pinned;
    return budget > 0 && pinned > 0 && least_heap_mb(held) > heap_mb_for(budget);
}
