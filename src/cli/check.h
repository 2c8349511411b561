/* The parts of explain check. */
#pragma once

#include "cli/file_pairs.h"
#include "view/diff/check_report.h"

/* A usage error if the options ask for nothing, or contradict each other. */
struct check_policy read_check_policy(const struct invocation *invocation);

/* With --max-slowdown: new runs against those of the baseline. */
void check_times(struct invocation *invocation, check_report *report);

/* Adds to `file` what fails, and as errors what cannot be judged. With --update it returns the
 * baseline to write, if there is one. */
const char *check_file(struct invocation *invocation, const struct check_policy *policy,
                       const struct file_pair *files, struct checked_file *file);
