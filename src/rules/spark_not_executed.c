#include "rules/rule.h"

static void find(struct finding_context *context) {
    /* A record says so on each line. */
    if (context->compute.count && ran_without_spark(context) && !run_record(context->run))
        report_finding(context, NO_INDEX,
                       (struct finding){.line = figure_line(context->run, FIGURE_SPARK_EXECUTED)},
                       "the plan has %u Spark computation%s, and none ran", context->compute.count,
                       plural(context->compute.count));
}

const struct finding_rule spark_not_executed_rule = {
    "spark-not-executed", "the plan is not what ran",
    "These were recompiled to local ones, or never reached.", find, RULE_IS_NOTE};
