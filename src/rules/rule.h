/* What a rule is given, how it reports, and the questions that several ask.
 * docs/findings.md gives each rule's conditions in words. */
#pragma once

#include "analysis/run/block_times.h"
#include "base/text.h"
#include "model/model.h"
#include "rules/findings.h"
#include "systemds/amounts.h"

/* Where the run has times, a loop must take this share to be worth a finding. */
#define NOTICEABLE 0.02
#define LONG_ENOUGH 1.0 /* seconds */

/* One run. Unoptimized copies of functions are no part of its plan. */
struct finding_context {
    struct arena *arena;
    const struct run *run;
    struct model *model; /* or NULL */
    index_vec compute;   /* of a runtime plan: what computes_on_spark() */
    const struct hitters *hitters;
    const struct finding_rule *rule;
    finding_vec *findings;
    const struct block_times *blocks; /* made on first use */
};

/* Fills in the rule, and the plan and line where `op` is not NO_INDEX. */
void report_finding(struct finding_context *context, uint32_t op, struct finding finding);

/* `leader` is the finding that speaks for this one's group, or NO_INDEX to start a group. */
void report_in_group(struct finding_context *context, uint32_t op, uint32_t *leader,
                     struct finding finding);

/* Ranks hits by their bytes over all their runs. */
double weight_of_runs(const struct finding_context *context, uint32_t op, double bytes);

/* How often an operation of the plan runs, by the best that is known. */
struct repetition {
    double count;
    bool is_sure;    /* measured, solved from the statistics, or fixed by the plan */
    bool is_guessed; /* some loop's trips are only assumed */
};

struct repetition repetition_of(struct finding_context *context, uint32_t op);
/* "about 500 times", or "each time" for UNKNOWN. */
const char *how_often(struct arena *arena, double count);

const struct block_times *block_times_in(struct finding_context *context);

/* Where the run's statistics, or else its record, tell that figure. */
uint32_t figure_line(const struct run *run, enum figure figure);
/* 0 where it is unknown. */
double known_figure(const struct run *run, enum figure figure);
bool ran_without_spark(const struct finding_context *context);

/* What is shown on Spark, but for writes. */
bool computes_on_spark(struct model *model, uint32_t op);
/* As the plan prints it. */
bool has_unknown_size(const struct plan *plan, const struct operation *op);
bool declares_unknown_size(const struct plan *plan, uint32_t first, uint32_t end);
bool is_looped(struct model *model, uint32_t op, enum op_class op_class);
/* Runs that nothing confirms are worth a word only in code that the user can change. */
bool is_users(struct model *model, uint32_t op);
