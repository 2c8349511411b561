/* Which of a diff's changes are for the worse, and which for the better. */
#pragma once

#include "analysis/diff/diff.h"

/* Sets every verdict. Adds changes for the peak of memory, and for work that grew or fell in an
 * operation or a loop that did not itself change. */
void judge_changes(struct arena *arena, struct plan_diff *diff,
                   const struct tolerances *tolerances);
