/* What the difference of two measured profiles can be shown as. */
#pragma once

#include "analysis/trace/profile_diff.h"
#include "base/json.h"
#include "view/document.h"
#include "view/trace/profile_graph.h"

void describe_profile_diff(struct document *document, const struct profile_diff *diff, bool all);
void profile_diff_json(struct json *json, const struct profile_diff *diff);

/* The calls of both, coloured by the change. */
struct graph *profile_diff_graph(const struct profile_diff *diff,
                                 const struct profile_options *options);
