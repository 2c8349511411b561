#include "rules/rule.h"

static const char *advise(struct arena *arena, const struct cluster *cluster, double bytes) {
    double executors = ceil(bytes / (cluster->cache / cluster->executors));
    double heap = executor_for_cache(bytes / cluster->executors);
    return arena_format(arena, "Give it --num-executors %.0f, or --executor-memory %.0fg.",
                        executors, ceil(heap / GIGABYTE));
}

static void find(struct finding_context *context) {
    const struct cluster *cluster = plan_cluster(context->model);
    VEC_EACH (data, cluster->loops) {
        if (data->sure_bytes <= cluster->cache || cluster->cache <= 0 || cluster->is_in_process)
            continue;
        struct finding finding = {.weight = data->seconds};
        finding.advice = advise(context->arena, cluster, data->bytes);
        finding.saving = fmin(1, data->seconds / plan_forecast(context->model)->seconds);
        report_finding(context, data->op, finding,
                       "is in a loop over %s, of which the executors cache %s",
                       format_bytes(data->sure_bytes).text, format_bytes(cluster->cache).text);
    }
}

const struct finding_rule over_cluster_memory_rule = {
    "over-cluster-memory", "the executors read their data from disk in every iteration",
    "Add executors, or give each more memory.", find, RULE_ABOUT_SPARK};
