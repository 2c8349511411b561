/* The limits that need no baseline: --max-distributed, --max-memory and --forbid. */
#pragma once

#include "judge/check/check.h"

/* Holds a plan, and each block that its run recompiled, against one of them. */
struct limit_check check_limit(struct arena *arena, const struct check_policy *policy,
                               enum criterion limit, struct logged_plan logged);
