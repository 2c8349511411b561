/* What a model keeps, each part from its first use on. */
#pragma once

#include "model/inference/simulation.h"
#include "model/model.h"

struct cache {
    struct arena *arena;
    const struct call_graph *calls;
    const struct inference *inference;
    const struct inference *cautious; /* see plan_mismatch() */
    const struct driver_memory *memory;
    enum tristate has_no_cluster;
    struct block_verdicts *blocks;
    struct verdict *executions;
    const struct heap_steps *heap_steps;
    const struct heaps *heaps;
    const struct cluster *cluster;
    const struct parallelism *parallelism;
    const struct program_work *work;
    struct forecast *forecast;
    const assumption_vec *assumptions;
    const bool *repeatable;        /* by function */
    const struct dml_file **files; /* each is read on first use */
    /* Where the user's code enters built-in functions: by function, and by calling context. */
    struct entry *function_entries, *context_entries;
    struct reach *reach;
    line_facts_vec lines;
    uint32_t *first_line_of_file;
    const struct line_times *times[2];
    struct model *twin; /* see model_as_compiled() */
};

struct cache *cache_of(struct model *model);

const struct inference *inference_of(struct model *model);

/* A script's hops get no inference of their own: its instructions speak for them. */
static inline bool is_script_of_hops(const struct plan *plan) {
    return plan->is_hops && plan_is_compiled(plan);
}

/* What one part needs of another. */

static inline const struct calling_context *context_of(struct model *model, uint32_t index) {
    return inference_of(model)->contexts.items[index];
}

static inline struct location first_line_of(struct location location) {
    return (struct location){location.file, location.first, location.first};
}

/* Of the statement, or of the outermost call that it was inlined at. Unknown for NO_INDEX. */
struct location outermost_location(const struct script_info *script, uint32_t statement);

struct driver_memory *driver_memory_of(struct arena *arena, const struct inference *run);

/* Of what no instruction computes; NULL unless the compiler knew its shape. */
const struct value *printed_value(struct model *model, enum data_type type, struct shape shape);

/* As need_of(), for one execution, which may be NULL. */
struct need need_in(const struct plan *plan, uint32_t index, const struct execution *execution);

/* Whether it was compiled for a single node, so that nothing ever moves. */
bool has_no_cluster(struct model *model);

/* As local_from_of() and cause_of(), in the calling context of that execution. */
double local_from_in(struct model *model, const struct execution *execution);
struct spark_cause cause_in(struct model *model, uint32_t op, const struct execution *execution);

/* Counts one more operation on Spark. True if it is now the likeliest cause. */
bool add_spark_use(struct spark_use *use, const struct spark_cause *cause, double budget);

/* By the index of a line, its part of `work`, with all that it calls. */
const double *work_by_line(struct arena *arena, struct model *model,
                           const struct program_work *work);

/* The function whose inlined call brings the operation to that line, or NULL. */
const char *inlined_into(struct model *model, uint32_t op, const struct line_facts *line);

/* What all runs of a task cost, one after the other. */
typedef double pricing(void *context, const struct task *task, const struct work *once);

/* plan_work() at other prices, which `in_sequence` and its parts then are in. Not for the hops of
 * a script. */
const struct program_work *price_program(struct arena *arena, struct model *model, pricing *price,
                                         void *context);

/* Of the parfor loops around it. */
static inline double workers_of(const struct task *task) {
    return task->runs.in_sequence > 0 ? task->runs.count / task->runs.in_sequence : 1;
}

struct seconds {
    double of[TIME_PART_COUNT];
};

double seconds_in_all(const struct seconds *seconds);

/* At nominal rates: of all its runs, and of one run on the executors without Spark's start. */
struct seconds task_seconds(const struct task *task, const struct work *once);
double cluster_seconds(const struct task *task, const struct work *once);

/* How fast a measured run was, beside the nominal rates: as a whole, and line by line. */
struct pace {
    struct rates rates;
    double warming, spark_start; /* the seconds that no work explains; 0 if Spark did not start */
    double slowness[TIME_PART_COUNT];
    double in_loops; /* the seconds of all that ran more than once */
    VEC(struct timing) timings;
    struct map index;
};

/* For a model whose plan has a record. */
const struct pace *pace_of(struct arena *arena, struct model *measured);

/* Turns seconds at nominal rates into what that line of the measured script would take. The line
 * may be unknown. Returns how far its own measurements decide that, from 0 to 1. */
double set_pace(const struct pace *pace, struct location line, struct seconds *seconds);

/* Another model of the same plan, in which the loops that the data ends have that many times the
 * measured trips, within their bounds. */
struct model *with_trips_times(struct arena *arena, const struct model *model, double factor);
