/* Old runs against new ones, for diff and check. */
#pragma once

#include "judge/campaign/old_and_new.h"
#include "view/diff/check_report.h"

struct run_change {
    const char *kind; /* "slower", "faster", "failures", "calls", "added" or "removed" */
    const char *message;
    enum tone tone;
};

typedef VEC(struct run_change) run_changes;

/* The worst first. */
run_changes find_run_changes(const struct old_and_new *runs);
void describe_run_changes(struct document *document, run_changes changes, bool all);

/* The keys "same" and "changes". */
void run_changes_json(struct json *json, run_changes changes);

/* Adds an entry for each pair, and for each file that was left out. */
void report_slowdowns(check_report *report, const struct old_and_new *runs, double limit,
                      bool allows_failed_runs);
