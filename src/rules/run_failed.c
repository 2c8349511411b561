#include "rules/rule.h"

static void find(struct finding_context *context) {
    const struct run_record *record = run_record(context->run);
    if (record && record->state == RUN_FAILED)
        report_finding(context, NO_INDEX,
                       (struct finding){.line = record->line, .subject = record->stop.message});
    else if (context->run->error)
        report_finding(
            context, NO_INDEX,
            (struct finding){.line = context->run->error->line,
                             .subject = error_cause_text(context->arena, run_error(context->run))});
}

const struct finding_rule run_failed_rule = {
    "run-failed", SEVERITY_WARNING, "the run failed",
    "Do not compare its timings: they cover only a part of the script.", find};
