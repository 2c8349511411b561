/* The part of `explain profile` that reads profilers' files: HPCToolkit and Jikes RVM. */
#pragma once

#include "cli/command.h"

/* The options that only these inputs take; ends with an empty spec. */
extern const struct option_spec measured_options[];

/* Whether `path` is a directory, a file of an HPCToolkit database, or a .dc call graph. */
bool is_measured_profile(const char *path);

enum status run_measured_profile(struct invocation *invocation);
