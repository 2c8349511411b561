/* What a rule is given, and how it reports. */
#pragma once

#include "analysis/facts.h"
#include "analysis/findings.h"
#include "analysis/run/block_times.h"
#include "ir/counts.h"

/* One run. Unoptimized copies of functions are no part of its plan. */
struct finding_context {
    struct arena *arena;
    const struct run *run;
    const struct plan *plan; /* or NULL */
    index_vec compute;       /* a runtime plan's Spark instructions that compute */
    const struct hitters *hitters;
    const struct finding_rule *rule;
    finding_vec *findings;
    const struct block_times *blocks; /* both are made on first use */
    const struct line_times *lines;
};

/* Fills in the rule, and the plan and line where `op` is not NO_INDEX. */
void report_finding(struct finding_context *context, uint32_t op, struct finding finding);

static inline bool is_spark_compute(const struct operation *op) {
    return op->exec == EXEC_SPARK && op_is_distributed_compute(op);
}

/* `leader` is the finding that speaks for this one's group, or NO_INDEX to start a group. */
void report_in_group(struct finding_context *context, uint32_t op, uint32_t *leader,
                     struct finding finding);

/* Ranks hits by their bytes, with each loop taken to repeat ten times. */
double weight_in_loops(const struct finding_context *context, uint32_t op, double bytes);

/* How often an operation of the plan runs, by the best that is known. */
struct repetition {
    double count;
    bool is_sure;    /* measured, solved from the statistics, or fixed by the plan */
    bool is_guessed; /* some loop's trips are only assumed */
};

struct repetition repetition_of(struct finding_context *context, uint32_t op);

const struct block_times *block_times_in(struct finding_context *context);

/* Where the run's statistics, or else its record, tell that figure. */
uint32_t figure_line(const struct run *run, enum figure figure);

/* The rules that have a file of their own. */
void find_invariant_products(struct finding_context *context);
void find_appends_in_loops(struct finding_context *context);
void find_cell_loops(struct finding_context *context);
void find_dominant_instruction(struct finding_context *context);
void find_dominant_recompilation(struct finding_context *context);
void find_times_above_wall(struct finding_context *context);
void find_reuse_without_hits(struct finding_context *context);
