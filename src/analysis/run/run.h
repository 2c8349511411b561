/* The sections of a log that belong to one execution of a script. */
#pragma once

#include "ir/error_report.h"
#include "ir/run_record.h"
#include "ir/statistics.h"
#include "model/model.h"

/* Any part may be missing, but not all. */
struct run {
    const struct dump *dump;
    uint32_t line;
    const struct section *plan; /* runtime or hops */
    VEC(const struct section *) recompiled;
    const struct section *statistics;
    const struct section *site_statistics; /* ORIGIN_SITES */
    const struct section *error;
};

typedef VEC(struct run) run_vec;

/* In the dump's order. Every program plan is in a run of its own; lineage and code generation
 * plans are in none. */
run_vec find_runs(struct arena *arena, const struct dump *dump);

/* The index of the last run that starts at or before `line`, or else 0. */
uint32_t run_at_line(run_vec runs, uint32_t line);

/* Each is NULL where the run lacks it. */
static inline struct model *run_model(const struct run *run) {
    return run->plan ? run->plan->model : NULL;
}

static inline const struct plan *run_plan(const struct run *run) {
    return run->plan ? run->plan->plan : NULL;
}

static inline const struct statistics *run_statistics(const struct run *run) {
    return run->statistics ? run->statistics->statistics : NULL;
}

static inline const struct error_report *run_error(const struct run *run) {
    return run->error ? run->error->error : NULL;
}

static inline const struct run_record *run_record(const struct run *run) {
    return plan_record(run_plan(run));
}

/* Such as FIGURE_EXECUTION or FIGURE_SPARK_EXECUTED, as printed or measured; negative where
 * unknown. */
double run_figure(const struct run *run, enum figure figure);
