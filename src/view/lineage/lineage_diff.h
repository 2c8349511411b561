/* The differences between two lineage traces, for people and for programs. */
#pragma once

#include "analysis/lineage/lineage_diff.h"
#include "view/section_view.h"

/* The verdict and the changes, without a title. `options->all` lists every change. */
void lineage_diff_describe(struct document *document, const struct lineage_diff *diff,
                           const struct view_options *options);

/* The keys "same" and "changes". */
void lineage_diff_json(struct json *json, struct arena *arena, const struct lineage_diff *diff);

/* The changes and their surroundings, within the node budget. */
struct graph *lineage_diff_graph(struct arena *arena, const struct lineage_diff *diff,
                                 const struct view_options *options);
