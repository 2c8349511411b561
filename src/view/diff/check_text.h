/* The check of a plan in words. */
#pragma once

#include "judge/check/check.h"
#include "view/diff/check_report.h"

/* Adds messages to `file`. They live in `arena`, and hold nothing of the plans. */
void describe_plan_check(struct arena *arena, struct checked_file *file,
                         const struct check_policy *policy, const struct plan_check *check);
