#include "rules/rule.h"

#define SMALL_SHARE_OF_BUDGET 0.1
enum { MANY_SPARK_INSTRUCTIONS = 10 };

static void find(struct finding_context *context) {
    struct model *model = context->model;
    double executed = run_figure(context->run, FIGURE_SPARK_EXECUTED), largest = 0;
    if (executed < MANY_SPARK_INSTRUCTIONS || !model || model->plan->is_hops ||
        context->run->plan->truncated)
        return;
    VEC_EACH (function, model->plan->functions) {
        if (function->unoptimized)
            continue;
        if (declares_unknown_size(model->plan, function->first_op, function->end_op))
            return;
        for (uint32_t at = function->first_op; at < function->end_op; at++)
            largest = fmax(largest, bytes_of(model, at));
    }
    if (largest < SMALL_SHARE_OF_BUDGET * plan_budget(model->plan))
        report_finding(context, NO_INDEX,
                       (struct finding){.line = figure_line(context->run, FIGURE_SPARK_EXECUTED),
                                        .weight = executed},
                       "%s Spark instructions ran, on matrices of at most %s",
                       format_decimal(executed, 0).text, format_bytes(largest).text);
}

const struct finding_rule small_data_on_spark_rule = {
    "small-data-on-spark", "Spark ran on data that fits in memory many times",
    "Use hybrid or singlenode execution.", find};
