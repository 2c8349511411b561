/* Baselines on disk. */
#pragma once

#include "judge/check/logged_plan.h"

/* The text to store at `path`, or NULL if the baseline there already
 * stands for these plans. Fails rather than give text that would not compare equal to them. */
const char *baseline_text(struct arena *arena, logged_plans plans, const char *path);

/* Atomically, and with the directories that lead to it. */
void write_baseline(struct arena *arena, const char *path, const char *text);
