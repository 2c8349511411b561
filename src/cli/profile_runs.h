/* The part of `explain profile` that answers for many runs together. */
#pragma once

#include "cli/read_runs.h"

/* As CSV, or as a plot: a curve where there is one, unless --view asks for bars. */
void write_campaign(struct invocation *invocation, const struct grouping *grouping);

/* Counts a trial's findings among those that the runs share. */
void share_findings(struct campaign *campaign, uint32_t trial, struct arena *scratch,
                    finding_vec findings);
