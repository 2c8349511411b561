#include "rules/rule.h"

static void find(struct finding_context *context) {
    const struct run *run = context->run;
    const struct run_record *record = run_record(run);
    if (record && record->state == RUN_FAILED)
        report_finding(context, NO_INDEX, (struct finding){.line = record->line}, "%s",
                       record_failure(record));
    else if (run->error)
        report_finding(context, NO_INDEX, (struct finding){.line = run->error->line}, "%s",
                       error_cause_text(context->arena, run_error(run)));
}

const struct finding_rule run_failed_rule = {
    "run-failed", "the run failed",
    "Do not compare its timings: they cover only a part of the script.", find};
