/* The differences between two plans, for people and for programs. */
#pragma once

#include "analysis/diff/diff.h"
#include "view/section_view.h"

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
