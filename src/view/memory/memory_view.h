/* What `explain memory` says about a plan. */
#pragma once

#include "analysis/memory/parallelism.h"
#include "view/memory/memory_brief.h"

struct memory_report {
    const struct driver_memory *memory; /* MEMORY_FULL */
    const struct call_graph *calls;
    const struct ladder *ladder; /* or NULL */
    double other_budget;         /* of a what-if, in bytes; else UNKNOWN */
    bool all;                    /* every row of each table */
    bool truncated;              /* as the plan's section says */
};

/* With another budget, only what it would change. */
void view_memory(struct document *document, const struct memory_report *report);
void json_memory(struct arena *arena, struct json *json, const struct memory_report *report);

/* The course of live memory, from a MEMORY_FULL analysis. False if nothing of known size lives. */
bool memory_chart(struct arena *arena, const struct driver_memory *memory, struct chart *chart);
