/* What a model keeps. Each part is made on first use, by the file of its name. */
#pragma once

#include "model/inference/simulation.h"
#include "model/model.h"

struct script_lines {
    line_facts_vec all;
    uint32_t *first_of_file;
};

struct cache {
    struct arena *arena;
    const struct call_graph *calls;
    const struct inference *inference;
    const struct inference *cautious; /* see plan_mismatch() */
    const struct driver_memory *memory;
    struct placements *placements;
    const struct heap_steps *heap_steps;
    const struct heaps *heaps;
    const struct cluster_cache *cluster_cache;
    const struct parallelism *parallelism;
    const struct program_work *work;
    struct forecast *forecast;
    const assumption_vec *assumptions;
    const bool *repeatable; /* by function */
    struct sources *sources;
    struct reach *reach;
    struct script_lines *lines;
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

/* By the index of a line, its part of `work` as far as it is done for the lines `through` (all, if
 * those are unknown). With `is_folded` it is as `own_work` in struct line_facts. */
double *sum_by_line(struct arena *arena, struct model *model, const struct program_work *work,
                    struct location through, bool is_folded);

/* The function whose inlined call brings the operation to that line; NULL if it is written there.
 */
const char *inlined_into(struct model *model, uint32_t op, const struct line_facts *line);
