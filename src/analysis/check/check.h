/* Whether a plan passes a check. */
#pragma once

#include "analysis/check/logged_plan.h"
#include "analysis/diff/diff.h"

struct check_policy {
    struct tolerances tolerances;
    bool exact;
    int64_t max_distributed; /* or UNKNOWN */
    double max_memory;       /* bytes, or UNKNOWN */
    string_vec forbidden;
    uint32_t fatal_findings, ignored_findings; /* a bit per row of finding_rules */
    unsigned ignored_regressions;              /* a bit per enum regression */
    bool allows_failed_run, allows_unfinished_run;
};

/* REGRESSION_NONE also where the policy ignores it. */
enum regression regression_under(const struct check_policy *policy, const struct change *change);

struct forbidden_use {
    const char *name; /* as the policy spells it */
    uint32_t op;
};

struct limit_check {
    const struct plan *plan; /* a program, or a block that its run recompiled */
    bool over_distributed, over_memory;
    bool memory_is_partial; /* it passed, but the peak is only a lower bound */
    VEC(struct forbidden_use) forbidden;
};

struct plan_check {
    const struct plan_diff *diff;        /* NULL without a baseline */
    index_vec failed_changes;            /* in diff->changes, worst first */
    uint32_t improved, neutral, ignored; /* the changes that pass */
    struct limit_check limits;           /* of the first plan or block that breaks one, if any */
    finding_vec failed_findings;
    finding_vec noted_findings;            /* new warnings in a plan that is no worse */
    bool may_be_cut;                       /* nothing shows that the plan is whole */
    const struct section *ignored_failure; /* the run's error report, or NULL */
};

/* The findings of a log that check_plan() needs. */
finding_vec findings_to_check(struct arena *arena, const struct check_policy *policy,
                              const struct dump *dump, bool has_baseline);

/* Judges pair.new, which has those `findings`, against the limits and any pair.old. Fails with the
 * reason where it cannot. */
struct plan_check check_plan(struct arena *arena, const struct check_policy *policy,
                             struct plan_pair pair, finding_vec findings);
