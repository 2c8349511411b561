/* Which findings of a plan its baseline did not have. */
#pragma once

#include "analysis/diff/diff.h"
#include "rules/findings.h"

/* One flag per finding. `section` of `baseline` is diff->old. A finding about a run is new only
 * where the baseline has statistics to compare with. */
bool *find_new_findings(struct arena *arena, finding_vec findings, const struct dump *baseline,
                        const struct section *section, const struct plan_diff *diff);
