/* Baselines on disk. */
#pragma once

#include "cli/command.h"
#include "view/diff/check_rules.h"

/* The text to store at `path`, in the invocation's arena; NULL if the baseline there already
 * stands for this plan. Fails rather than give text that would not compare equal to the plan. */
const char *baseline_text(const struct invocation *invocation, struct checked_plan checked,
                          const char *path);

/* Atomically, and with the directories that lead to it. */
void write_baseline(struct arena *arena, const char *path, const char *text);
