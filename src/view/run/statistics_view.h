/* Counters and tables in words, for the views that show a part of the statistics. */
#pragma once

#include "base/units.h"
#include "ir/statistics.h"
#include "view/section_view.h"

/* "6.44 s", "1.5 MB", "1,024" */
struct quantity describe_amount(double amount, enum unit unit);

/* A table of the counters whose topic has its bit in `topics`. */
void describe_counters(struct document *document, const struct statistics *statistics,
                       unsigned topics, bool all);

/* The key "counters". `statistics` may be NULL. */
void counters_json(struct json *json, const struct statistics *statistics);
