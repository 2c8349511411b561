/* A diff in words, for every view of it. */
#pragma once

#include "analysis/diff/diff.h"
#include "judge/check/outcome.h"
#include "view/section_view.h"

struct change_text {
    const struct change *change;
    const struct compared_plan *side; /* side_of() it */
    const char *title;                /* "%22 = max(X, %21)", "while i < 20", "function fit" */
    const char *old_title;            /* of a CHANGE_CHANGED, else NULL */
    const char *location;             /* "main, lines 12-20 (was 12-19), in while 11-21", or NULL */
    string_vec details; /* what it was before, why it is distributed, what follows from that */
    struct reason reason;
    uint32_t line, old_line; /* of the dumps, or 0 */
    /* In `side`, as far as they apply; else unknown, NULL and NO_INDEX. */
    struct location source;
    const struct operation *op;
    uint32_t function, block;
};

typedef VEC(struct change_text) change_texts;

/* Of the changes from `first` up to `end`. */
change_texts describe_changes(struct arena *arena, const struct plan_diff *diff, change_vec changes,
                              uint32_t first, uint32_t end);

/* "64 → 530 MB", with a unit that both have said once; one figure if they read the same. */
const char *describe_from_to(struct arena *arena, struct quantity before, struct quantity after);

/* "64 → 530 core-s (x 8.3)" */
const char *costs_from_to(struct arena *arena, double before, double after);

struct figures figures_of(struct model *model);

/* As keys of the open object. */
void json_put_figures(struct json *json, struct figures figures);

struct figure_words describe_figures(struct arena *arena, const struct plan_diff *diff);

/* "Work ..., peak memory ..., heap to run ..." */
const char *figures_line(struct arena *arena, struct figure_words words);

/* The following give NULL where there is nothing to say. */

/* "the plan changed, and the work behind eval is not weighed" */
const char *describe_hidden_work(struct arena *arena, const struct plan_diff *diff);

/* "the memory budget went from 717 MB to 1.4 GB, which ..." */
const char *describe_budgets(struct arena *arena, const struct plan_diff *diff);

/* "a heap of about 2,180 MB would keep these operations local: ..." */
const char *describe_heap_advice(struct arena *arena, const struct plan_diff *diff);

/* The differences between two plans, for people and for programs. */

/* The verdict and the worst changes, without a title. `options->all` lists every change. */
void plan_diff_describe(struct document *document, const struct plan_diff *diff,
                        const struct view_options *options);

/* The keys "same", "verdict", "old", "new" and "changes". */
void plan_diff_json(struct json *json, struct arena *arena, const struct plan_diff *diff);

/* The changes, as highlights on the parts of the new plan. */
const struct plan_overlay *plan_diff_overlay(struct arena *arena, const struct plan_diff *diff);

/* The new plan, which is `section`, with the changes marked. */
struct graph *plan_diff_graph(struct arena *arena, const struct plan_diff *diff,
                              const struct section *section, const struct view_options *options);

/* "The plan got worse: 11 changes, 2 for the worse", "Same plan". */
const char *plan_diff_headline(struct arena *arena, const struct plan_diff *diff);
