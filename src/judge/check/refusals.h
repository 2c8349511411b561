/* What diff and check refuse to judge. Each function fails with the reason. */
#pragma once

#include "analysis/diff/diff.h"
#include "judge/check/logged_plan.h"

/* By an error report or a record. */
bool has_failed_run(const struct dump *dump);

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
