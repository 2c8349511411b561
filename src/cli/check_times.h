/* explain check --max-slowdown: new runs against those of the baseline. */
#pragma once

#include "cli/command.h"
#include "view/diff/check_report.h"

/* False, and nothing done, without that option. */
bool check_times(struct invocation *invocation, check_report *report);
