/* Both plans are judged on the same data: what only one of them states, the other does not guess.
 */
#pragma once

#include "analysis/diff/diff.h"

/* Once their functions are paired. A side that learns something gets a model of its own. */
void share_assumptions(struct arena *arena, struct plan_diff *diff);

/* Whether the other side makes each guess of that set too. */
bool are_guesses_shared(const struct plan_diff *diff, enum side side, basis set);
