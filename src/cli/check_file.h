/* Checking every plan of one file. */
#pragma once

#include "cli/file_pairs.h"
#include "judge/check/check.h"
#include "view/diff/check_report.h"

/* Adds to `file` what fails, and as errors what cannot be judged. With --update it returns the
 * baseline to write, if there is one. */
const char *check_file(struct invocation *invocation, const struct check_policy *policy,
                       const struct file_pair *files, struct checked_file *file);
