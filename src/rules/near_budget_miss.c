#include "rules/rule.h"

#define NEAR_BUDGET 1.25

/* A dump of instructions lacks SystemDS's estimates, which decide so narrow a miss. */
static void find(struct finding_context *context) {
    struct model *model = context->model;
    if (!model || !(model->plan->is_hops || plan_is_compiled(model->plan)) ||
        plan_budget(model->plan) <= 0)
        return;
    double budget = plan_budget(model->plan);
    for (uint32_t at = 0; at < model->plan->ops.count; at++) {
        if (!computes_on_spark(model, at))
            continue;
        struct reason reason = reason_of(model, at);
        double need =
            fmax(fmax(reason.need.bytes, model->plan->is_hops ? 0 : cause_of(model, at).own_from),
                 budget);
        if (reason.kind == REASON_OVER_BUDGET && need <= NEAR_BUDGET * budget &&
            local_heap_mb_of(model, at) > 0)
            report_finding(context, at,
                           (struct finding){.weight = weight_of_runs(context, at, need),
                                            .amount = need,
                                            .whole = budget});
    }
}

static const char *say(struct arena *arena, const struct finding *finding) {
    return arena_format(arena, "is %s over; needs a heap above %s MB",
                        format_percent(finding->amount / finding->whole - 1).text,
                        format_decimal(local_heap_mb_of(finding->model, finding->op) - 1, 0).text);
}

const struct finding_rule near_budget_miss_rule = {
    "near-budget-miss",
    SEVERITY_WARNING,
    "an operation just misses the memory budget",
    "A slightly larger heap keeps it local; see explain memory.",
    find,
    say};
