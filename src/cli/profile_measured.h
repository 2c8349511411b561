/* The part of `explain profile` that reads profilers' files: HPCToolkit and Jikes RVM. */
#pragma once

#include "cli/command.h"

/* The options that only these inputs take; ends with an empty spec. */
extern const struct option_spec measured_options[];

/* Whether `path` is an HPCToolkit database, one of its files, or a .dc call graph. */
bool is_measured_profile(const char *path);

/* For operands that all are. */
void profile_measured(struct invocation *invocation);

struct call_sites *cli_read_call_sites(struct invocation *invocation, const char *path);
