/* The part of `explain profile` that reads profilers' files: HPCToolkit and Jikes RVM. */
#pragma once

#include "cli/command.h"
#include "view/trace/profile_graph.h"

/* The options that only these inputs take; ends with an empty spec. */
extern const struct option_spec measured_options[];

/* Whether `path` is an HPCToolkit database, one of its files, or a .dc call graph. */
bool is_measured_profile(const char *path);

void profile_trace(struct invocation *invocation);
void profile_call_sites(struct invocation *invocation);

struct call_sites *cli_read_call_sites(struct invocation *invocation, const char *path);

struct profile_options option_profile(const struct invocation *invocation);

/* The `names` that equal --focus; failing that, those that contain it. */
index_vec match_focus(const struct invocation *invocation, const string_vec *names);

/* For a --focus that matches none of `names`. */
_Noreturn void refuse_focus(const struct invocation *invocation, const string_vec *names,
                            const char *noun);
