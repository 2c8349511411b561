#include "rules/rule.h"

static void find(struct finding_context *context) {
    const struct run *run = context->run;
    const struct run_record *record = run_record(run);
    if (record && (record->state == RUN_INTERRUPTED || record->state == RUN_RUNNING))
        report_finding(context, NO_INDEX, (struct finding){.line = record->line},
                       "its record ends in mid-run");
    if (run->statistics || run->error || record)
        return;
    const struct section *last = run->recompiled.count ? VEC_LAST(run->recompiled) : run->plan;
    if (last->awaits_statistics ||
        (run->plan ? run->plan : *run->recompiled.items)->awaits_statistics)
        report_finding(context, NO_INDEX, (struct finding){.line = last->last_line},
                       "neither statistics nor an error follow the plan");
}

const struct finding_rule run_unfinished_rule = {
    "run-unfinished", "the run did not finish",
    "It was killed or still runs, or its log is cut; look for a time or memory limit.", find};
