/* What a rule is given, how it reports, and the questions that several ask.
 * docs/findings.md gives each rule's conditions in words. */
#pragma once

#include "analysis/run/run.h"
#include "rules/findings.h"

/* A finding must be about this share of the run, and so many seconds. */
#define NOTICEABLE 0.02
#define NOTICEABLE_SECONDS 0.05
#define LONG_ENOUGH 1.0 /* seconds */

/* One run. Unoptimized copies of functions are no part of its plan. */
struct finding_context {
    struct arena *arena;
    const struct run *run;
    struct model *model;     /* or NULL */
    const struct plan *plan; /* likewise */
    const struct hitters *hitters;
    bool has_less_heap; /* `compute` then has all that some heap sends to Spark */
    index_vec compute;  /* of a runtime plan: what computes_on_spark() */
    const struct finding_rule *rule;
    finding_vec findings;
    /* Made on first use. */
    const struct block_times *blocks;
    double *block_shares;
};

/* Fills in the rule and the words, and the plan and line where `op` is not NO_INDEX. */
void report_finding(struct finding_context *context, uint32_t op, struct finding finding,
                    const char *format, ...) PRINTF_LIKE(4, 5);

/* Sets `source` and `inside`, by way of the script's `call` that leads there, or NO_INDEX. */
void locate_finding(struct model *model, uint32_t call, uint32_t op, struct finding *finding);

/* Ranks hits by their bytes over all their runs. */
double weight_of_runs(const struct finding_context *context, uint32_t op, double bytes);

/* savings.c */

/* So much of an operation's work as a share of the run, by the times that the run has. */
double share_of_run(struct finding_context *context, uint32_t op, double cost);
/* The same for all of its work. */
double share_of_op(struct finding_context *context, uint32_t op);
/* False if its size is assumed, and was not measured. */
bool has_sure_cost(struct finding_context *context, uint32_t op);
/* share_of_op() if that is sure, else 0. */
double sure_share(struct finding_context *context, uint32_t op);
/* The share that it would save to run it on the driver. */
double share_of_spark(struct finding_context *context, uint32_t op);
bool is_trifling(struct finding_context *context, double share);

/* silence.c */

/* The lines that end in "# explain: --ignore ID". Refuses a comment that is wrong. */
struct map read_silences(struct arena *arena, struct model *model);
bool is_silenced(const struct map *silences, const struct finding *finding);

/* callers.c */

/* Gives a finding inside a built-in function the advice that its caller can follow. False if there
 * is none. */
bool advise_caller(struct arena *arena, struct finding *finding);

/* patterns.c: of instructions */

/* The `which`th that is a variable or a literal, from 0; NULL if there are fewer. */
const struct operand *input_of(const struct plan *plan, uint32_t op, uint32_t which);
/* NO_INDEX if the result has several, or none, or leaves its block. */
uint32_t sole_reader(const struct plan *plan, uint32_t op);
enum idiom idiom_at(const struct plan *plan, uint32_t op); /* IDIOM_NONE for NO_INDEX */
/* The innermost loop of its function around it, or NO_INDEX. */
uint32_t loop_of(const struct plan *plan, uint32_t op);
/* The next block inside `outer`, without the loops inside that; or NO_INDEX. */
uint32_t next_own_block(const struct plan *plan, uint32_t outer, uint32_t block);
/* Of a script's for loop; else NULL. */
const char *counter_of(const struct plan *plan, uint32_t loop);
/* The text that the operation is written in, if it is the user's; else NULL. */
const struct dml_file *users_text(struct model *model, uint32_t op);
/* See dml_whole_form(). */
const char *whole_form_of(struct finding_context *context, uint32_t op);

/* rule.c */

/* How often an operation of the plan runs, by the best that is known. */
struct repetition {
    double count;
    bool is_sure;    /* measured, solved from the statistics, or fixed by the plan */
    bool is_guessed; /* some loop's trips are only assumed */
};

struct repetition repetition_of(struct finding_context *context, uint32_t op);
/* Whether it takes a count of classes or rows that only the data can tell to make `enough` runs. */
bool repeats_by_assumed_size(struct model *model, uint32_t op, double enough);
/* "about 500 times", or "each time" if that is not sure. */
const char *how_often(struct arena *arena, struct repetition runs);

const struct block_times *block_times_in(struct finding_context *context);

/* Where the run's statistics, or else its record, tell that figure. */
uint32_t figure_line(const struct run *run, enum figure figure);
/* 0 where it is unknown. */
double known_figure(const struct run *run, enum figure figure);
bool ran_without_spark(const struct finding_context *context);

/* What is shown on Spark, but for writes. */
bool computes_on_spark(struct model *model, uint32_t op);
/* Its shapes are known, and so are those of the operation that it follows to Spark. */
bool has_sure_place(struct model *model, uint32_t op);
bool has_sure_shapes(struct model *model, uint32_t op);
/* What is at stake on Spark, what the driver would save, and the heap that takes it there. */
struct finding spark_finding(struct finding_context *context, uint32_t op);
bool declares_unknown_size(const struct plan *plan, uint32_t first, uint32_t end);
/* Runs that nothing confirms are worth a word only in code that the user can change. */
bool is_users(struct model *model, uint32_t op);
