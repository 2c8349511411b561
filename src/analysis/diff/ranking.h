/* Tells the edit from its effects, and orders a diff's changes. */
#pragma once

#include "analysis/diff/diff.h"

/* After judge_changes(). Worst first, and among harmless changes the edit first. */
void rank_changes(struct arena *arena, struct plan_diff *diff);
