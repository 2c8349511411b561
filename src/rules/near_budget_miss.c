#include "rules/rule.h"

#define NEAR_BUDGET 1.25

/* A script's line must leave Spark altogether, or the user sees no difference. */
static bool frees_line(struct model *model, uint32_t op, double budget) {
    const struct line_facts *line = line_at(model, source_of(model, op));
    return has_sure_place(model, op) && local_from_of(model, op) <= budget &&
           (!line || !line_spark_at(model, line, budget).use.count);
}

/* Once nothing computes there, the inputs need not go to the cluster either. */
static double saving_of_loads(struct finding_context *context, double budget) {
    struct model *model = context->model;
    double saving = 0;
    if (plan_what_if(context->arena, model, budget).distributed)
        return 0;
    for (uint32_t op = 0; op < model->plan->ops.count; op++)
        if (class_in(model->plan, op) == OP_REBLOCK)
            saving += share_of_spark(context, op);
    return saving;
}

/* A dump of instructions lacks SystemDS's estimates, which decide so narrow a miss. */
static void find(struct finding_context *context) {
    struct model *model = context->model;
    if (!model || !(model->plan->is_hops || plan_is_compiled(model->plan)) ||
        plan_budget(model->plan) <= 0)
        return;
    double budget = plan_budget(model->plan), near = NEAR_BUDGET * budget;
    bool is_first = true;
    for (uint32_t at = 0; at < model->plan->ops.count; at++) {
        if (!computes_on_spark(model, at))
            continue;
        struct reason reason = reason_of(model, at);
        double need =
            fmax(fmax(reason.need.bytes, model->plan->is_hops ? 0 : cause_of(model, at).own_from),
                 budget);
        if (reason.kind != REASON_OVER_BUDGET || need > near || local_heap_mb_of(model, at) <= 0 ||
            (!model->plan->is_hops && !frees_line(model, at, near)))
            continue;
        struct finding finding = spark_finding(context, at);
        finding.saving += is_first && !model->plan->is_hops ? saving_of_loads(context, near) : 0;
        finding.weight = weight_of_runs(context, at, need);
        finding.group = 1;
        report_finding(context, at, finding, "is %s over", format_percent(need / budget - 1).text);
        is_first = false;
    }
}

static const char *say_heap(struct arena *arena, const struct finding *finding) {
    double heap = heap_mb_for(finding->gone_from);
    return arena_format(arena, "; needs a heap above %s MB%s", format_decimal(heap - 1, 0).text,
                        suggest_heap(arena, heap));
}

const struct finding_rule near_budget_miss_rule = {
    "near-budget-miss",
    "an operation just misses the memory budget",
    "A slightly larger heap keeps it local; see explain memory.",
    find,
    RULE_TOLD_ONCE,
    say_heap};
