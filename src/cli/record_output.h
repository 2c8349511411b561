/* A measured run in the format that was asked for: what analyze and profile share. */
#pragma once

#include "cli/command.h"
#include "view/run/run_profile.h"

/* Refuses a --view or --max-nodes that does not go with the format. */
void check_record_format(const struct invocation *invocation);

/* For a page: a record's lines, or the calls of a log's plan. */
void describe_run_graph(struct document *document, const struct run_profile *profile,
                        const struct view_options *options);

/* For a run with a record, or the picture of any with a plan. `ignored` is as from
 * option_ignored_findings(). */
void write_record(struct invocation *invocation, const struct run_profile *profile,
                  const struct view_options *options, uint32_t ignored);

/* Whether both are records, and the command line does not ask for their plans. */
bool are_compared_as_records(const struct invocation *invocation, const struct dump *old,
                             const struct dump *new);

enum status diff_records(struct invocation *invocation, const struct dump *old,
                         const struct dump *new, const char *title);
