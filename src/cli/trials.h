/* explain analyze with --repeat or lists: each combination of settings is run, and compared. */
#pragma once

#include "analysis/run/results.h"
#include "cli/options.h"
#include "judge/campaign/campaign.h"

/* The options that take lists. Runs are compared along the last that has one. */
#define TRIED_OPTIONS "heap cores exec compression codegen lineage"

extern const struct option_spec trial_options[];

bool wants_trials(const struct invocation *invocation);

/* Refuses what would otherwise fail only after some runs. */
void check_trials(const struct invocation *invocation, struct compilation *script);

/* Gives a run --lineage, --codegen and --compression, as that combination has them. */
void choose_run_settings(const struct invocation *invocation, uint32_t combination,
                         struct script_run *run);

struct trials {
    struct invocation *invocation;
    const struct script_run *run;    /* what all have in common */
    const struct script_info *first; /* of the first run */
    struct writer *records;          /* of all runs, each after a line of its labels */
    uint32_t wanted;                 /* runs */
    struct campaign *campaign;
    struct results results;
    const struct grouping *grouping;
};

struct trials *run_trials(struct invocation *invocation, const struct installation *installation,
                          const struct script_run *run);

/* STATUS_DIFFERENT if a run failed, or was left out. */
enum status write_trials(struct trials *trials);
