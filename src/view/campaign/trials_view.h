/* What analyze adds to the comparison of its own runs: the fastest setting, and their results. */
#pragma once

#include "analysis/run/results.h"
#include "view/campaign/campaign_view.h"

/* Where several options vary, the fastest combination against the first. */
void describe_fastest(struct document *document, const struct grouping *grouping);

void describe_results(struct document *document, const struct grouping *grouping,
                      const struct results *results, bool all);

/* The key "results". */
void results_json(struct json *json, const struct grouping *grouping,
                  const struct results *results);
