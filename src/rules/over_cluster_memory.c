#include "rules/rule.h"

#include "systemds/heap.h"

static const char *advise(struct arena *arena, const struct cluster *cluster, double bytes) {
    double executors = ceil(bytes / (cluster->cache / cluster->executors));
    double heap = executor_for_cache(bytes / cluster->executors);
    return arena_format(arena, "Give it --num-executors %.0f, or --executor-memory %.0fg.",
                        executors, ceil(heap / GIGABYTE));
}

static void find(struct finding_context *context) {
    if (!context->compute.count || ran_without_spark(context))
        return;
    const struct cluster_cache *cache = plan_cluster_cache(context->model);
    const struct cluster *cluster = &cache->cluster;
    VEC_EACH (data, cache->loops) {
        if (data->sure_bytes <= cluster->cache || cluster->cache <= 0 || cluster->is_in_process)
            continue;
        double seconds = rereading_seconds(cluster, data->read * uncached_share(cluster, data));
        report_finding(
            context, data->op,
            (struct finding){.weight = seconds,
                             .amount = data->sure_bytes,
                             .whole = cluster->cache,
                             .advice = advise(context->arena, cluster, data->bytes),
                             .saving = fmin(1, seconds / plan_forecast(context->model)->seconds)});
    }
}

static const char *say(struct arena *arena, const struct finding *finding) {
    return arena_format(arena, "is in a loop over %s, of which the executors cache %s",
                        format_bytes(finding->amount).text, format_bytes(finding->whole).text);
}

const struct finding_rule over_cluster_memory_rule = {
    "over-cluster-memory",
    SEVERITY_WARNING,
    "the executors read their data from disk in every iteration",
    "Add executors, or give each more memory.",
    find,
    say};
