/* The plans of a log, each with the run that follows it, and their partners in a baseline. */
#pragma once

#include "analysis/diff/diff.h"
#include "judge/check/outcome.h"
#include "rules/findings.h"

struct logged_plan {
    const struct dump *dump;       /* only its own sections: those up to the next plan */
    const struct section *section; /* NULL where there is no such plan */
    uint32_t line;                 /* the section's */
    finding_vec findings;          /* after assign_findings() */
};

typedef VEC(struct logged_plan) logged_plans;

/* One section, of any kind. */
struct logged_plan logged_plan_at(struct arena *arena, const struct dump *dump,
                                  const struct section *section);

/* Every whole-program plan. The first also gets the sections before it. */
logged_plans find_logged_plans(struct arena *arena, const struct dump *dump);

/* Gives each plan those of the log's `findings` that lie in its sections. */
void assign_findings(struct arena *arena, logged_plans plans, finding_vec findings);

struct plan_pair {
    struct logged_plan old, new;
};

typedef VEC(struct plan_pair) plan_pairs;

/* In order, hop plans and runtime plans apart. The pairs are in the order of `new`, and then come
 * the old plans without a partner. */
plan_pairs pair_plans(struct arena *arena, logged_plans old, logged_plans new);

/* By an error report or a record. */
bool has_failed_run(const struct dump *dump);

/* The following fail with the reason. */

/* Any such run; with `only_compiling`, one of a script that got no plan. */
void refuse_failed_run(const struct dump *dump, bool only_compiling);

/* A truncated section, or an empty plan. */
void refuse_incomplete(const struct dump *dump, const struct section *section);

/* A gate asks for more: no excerpt, and no line of the plan that could not be read. */
void refuse_partial(const struct dump *dump, const struct section *section);

void refuse_unlike(struct logged_plan old, struct logged_plan new);

/* diff_plans(), unless the plans are unlike or one turns out to be cut. */
const struct plan_diff *compare_logged_plans(struct arena *arena, struct logged_plan old,
                                             struct logged_plan new, struct tolerances tolerances);

/* For a lineage trace that differs from another, if damage may be why. */
void refuse_damaged_trace(struct logged_plan trace);

/* Whether a plan passes a check. */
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
