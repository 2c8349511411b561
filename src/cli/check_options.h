/* From the options of check to what it asks of a plan. */
#pragma once

#include "cli/command.h"
#include "judge/check/check.h"

/* A usage error if they ask for nothing, or contradict each other. */
struct check_policy read_check_policy(const struct invocation *invocation);

/* 0.1 for "10%" or "10". */
double option_percentage(const struct invocation *invocation, const char *name, double fallback);
