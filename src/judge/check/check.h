/* Whether a plan passes a check. */
#pragma once

#include "judge/check/logged_plan.h"
#include "judge/check/outcome.h"

struct check_policy {
    struct tolerances tolerances;
    bool compares, exact;    /* with a baseline */
    int64_t max_distributed; /* or UNKNOWN */
    double max_memory;       /* bytes, or UNKNOWN */
    string_vec forbidden;
    uint32_t fatal_findings, ignored_findings; /* a bit per row of finding_rules */
    unsigned ignored_regressions;              /* a bit per enum regression */
    bool allows_failed_run, allows_unfinished_run;
    bool allows_unknown; /* what a plan does not show may pass on the rest */
};

bool policy_asks(const struct check_policy *policy, enum criterion criterion);

/* REGRESSION_NONE also where the policy ignores it. */
enum regression regression_under(const struct check_policy *policy, const struct change *change);

struct forbidden_use {
    const char *name; /* as the policy spells it */
    uint32_t op;
};

struct limit_check {
    struct model *model; /* a program, or a block that its run recompiled */
    enum ruling ruling;
    bool is_partial;      /* what is known keeps to the limit, but not all is known */
    uint32_t hiding_call; /* which is why, or NO_INDEX */
    VEC(struct forbidden_use) forbidden;
};

struct plan_check {
    struct plan_pair pair;
    enum ruling rulings[CRITERION_COUNT];
    const struct plan_diff *diff;               /* NULL without a baseline */
    change_vec failed_changes;                  /* worst first */
    struct limit_check limits[CRITERION_COUNT]; /* without a plan where none was asked */
    finding_vec failed_findings;
    finding_vec noted_findings; /* new warnings in a plan that is no worse */
};

/* The findings of a log that check_plan() needs. */
finding_vec findings_to_check(struct arena *arena, const struct check_policy *policy,
                              const struct dump *dump);

/* One flag per finding of pair.new. One about a run is new only where the baseline has statistics
 * to compare with. */
bool *find_new_findings(struct arena *arena, struct plan_pair pair, const struct plan_diff *diff);

/* Judges pair.new against the limits and any pair.old. Fails with the reason where it cannot. */
struct plan_check check_plan(struct arena *arena, const struct check_policy *policy,
                             struct plan_pair pair);
