/* The plans of a log, each with the run that follows it, and their partners in a baseline. */
#pragma once

#include "rules/findings.h"

struct logged_plan {
    const struct dump *dump;       /* only its own sections: those up to the next plan */
    const struct section *section; /* NULL where there is no such plan */
};

typedef VEC(struct logged_plan) logged_plans;

/* One section, of any kind. */
struct logged_plan logged_plan_at(struct arena *arena, const struct dump *dump,
                                  const struct section *section);

/* Every whole-program plan. The first also gets the sections before it. */
logged_plans find_logged_plans(struct arena *arena, const struct dump *dump);

/* Per plan, those of the log's `findings` that lie in its sections. */
finding_vec *findings_by_plan(struct arena *arena, logged_plans plans, finding_vec findings);

struct plan_pair {
    struct logged_plan old, new;
};

typedef VEC(struct plan_pair) plan_pairs;

/* In order, hop plans and runtime plans apart. The pairs are in the order of `new`, and then come
 * the old plans without a partner. */
plan_pairs pair_plans(struct arena *arena, logged_plans old, logged_plans new);
