#include "rules/rule.h"

static void find(struct finding_context *context) {
    struct model *model = context->model;
    if (context->run->statistics || run_record(context->run))
        return;
    VEC_EACH (at, context->compute)
        if (plan_is_compiled(model->plan) ? cause_of(model, *at).is_undecided
                                          : has_unknown_size(model->plan, op_in(model->plan, *at)))
            report_finding(context, *at,
                           (struct finding){.weight = weight_of_runs(context, *at, 0), .group = 1},
                           "on Spark");
}

static const char *say_outcome(struct arena *arena, const struct finding *finding) {
    (void)arena;
    return reason_of(finding->model, finding->op).becomes_local ? ", local once recompiled" : "";
}

const struct finding_rule unknown_size_spark_rule = {
    "unknown-size-spark",
    "Spark was chosen only because sizes are unknown",
    "More heap will not change this plan; check -explain recompile_runtime.",
    find,
    RULE_IS_NOTE | RULE_TOLD_ONCE,
    say_outcome};
