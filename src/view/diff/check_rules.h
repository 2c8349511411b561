/* What makes a plan fail a check, and how that is put. Remarks live in `arena`, and hold nothing
 * of the plans. */
#pragma once

#include "analysis/diff/diff.h"
#include "ir/dump.h"
#include "view/diff/check_report.h"

struct check_policy {
    double tolerance;
    bool exact;
    int64_t max_distributed; /* or UNKNOWN */
    double max_memory;       /* bytes, or UNKNOWN */
    string_vec forbidden;
    uint32_t fatal_findings, ignored_findings; /* a bit per row of finding_rules */
    unsigned ignored_harms;                    /* a bit per enum harm */
};

struct checked_plan {
    const struct dump *dump;
    const struct section *section;
};

/* The harm whose failures have that id, or HARM_NONE. */
enum harm harm_named(const char *id);

void check_changes(struct arena *arena, struct checked_file *file,
                   const struct check_policy *policy, const struct plan_diff *diff);

void check_limits(struct arena *arena, struct checked_file *file, const struct check_policy *policy,
                  const struct plan *plan);

/* Fails on the policy's fatal findings and, with a `diff`, on warnings that `old` lacks. */
void check_findings(struct arena *arena, struct checked_file *file,
                    const struct check_policy *policy, struct checked_plan new,
                    const struct checked_plan *old, const struct plan_diff *diff);
