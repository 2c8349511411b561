/* What diff and check refuse to judge. Each function fails with the reason. */
#pragma once

#include "cli/command.h"
#include "view/diff/check_rules.h"

/* A section of these kinds from a run that did not fail: whole, and not empty. --section applies
 * unless `is_baseline` and the dump has only one. */
struct checked_plan pick_judged(const struct invocation *invocation, const struct dump *dump,
                                unsigned kinds, bool is_baseline);

/* A gate asks for more: no excerpt, and no line of the plan that could not be read. */
void refuse_partial(struct checked_plan checked);

void refuse_unlike(struct checked_plan old, struct checked_plan new);

/* diff_plans(), unless the plans are unlike or one turns out to be cut. */
const struct plan_diff *compare_judged(struct arena *arena, struct checked_plan old,
                                       struct checked_plan new, double tolerance);
