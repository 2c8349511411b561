/* The plans of a log, each with the run that follows it, and their partners in a baseline. */
#pragma once

#include "analysis/diff/diff.h"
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
