/* Reading logs and folders of logs into a campaign, for profile, diff and check. */
#pragma once

#include "cli/command.h"
#include "judge/campaign/groups.h"

/* --label and --by */
extern const struct option_spec label_options[];

struct run_reader {
    struct invocation *invocation;
    struct campaign *campaign;
    const struct label_pattern *pattern;
    /* Optional: sees each log after its runs became the campaign's last trials. The log lives in an
     * arena of its own, which is destroyed unless this returns true. */
    bool (*visit)(void *context, const struct dump *dump, run_vec runs);
    void *context;
    /* Without it, a plan that an earlier log had too is passed over, and its run has none. */
    bool needs_every_plan;
    struct map trial_of_plan;
    left_out_vec left_out;
};

struct run_reader run_reader_of(struct invocation *invocation);

/* Reads each log, and all logs below each folder. Groups the runs by the labels that --by names, or
 * else by those that count by default. */
struct grouping *read_runs(struct run_reader *reader, string_vec operands);

/* As a plot: a curve where there is one, unless --view asks for bars. */
void write_campaign(struct invocation *invocation, const struct grouping *grouping);

struct old_and_new read_old_and_new(struct invocation *invocation, const char *old,
                                    string_vec news);

/* The same for two logs that were read already. */
struct old_and_new old_and_new_of(struct invocation *invocation, const struct dump *old,
                                  const struct dump *new);
