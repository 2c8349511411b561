/* The part of `explain diff` that compares measurements: runs, traces and .dc files. */
#pragma once

#include "cli/read_runs.h"

/* For two HPCToolkit databases or two Jikes RVM call graphs. */
enum status diff_profiles(struct invocation *invocation);

/* Whether two logs are compared by their statistics: both have some, and not both have a plan. */
bool are_compared_as_runs(const struct invocation *invocation, const struct dump *old,
                          const struct dump *new);

/* Whether it is a folder whose first log has statistics, but no plan or lineage trace. */
bool holds_only_runs(const struct invocation *invocation, const char *folder);

enum status diff_runs(struct invocation *invocation, struct old_and_new runs, const char *title);

/* What follows the difference of two plans, if both logs hold times. It changes no exit status. */
void describe_times_of(struct invocation *invocation, struct document *document,
                       const struct dump *old, const struct dump *new);
void times_json_of(struct invocation *invocation, struct json *json, const struct dump *old,
                   const struct dump *new);
