/* What `explain memory` says about a plan. */
#pragma once

#include "view/memory/memory_brief.h"

struct memory_report {
    struct model *model;
    double other_budget; /* of a what-if, in bytes; else UNKNOWN */
    bool all;            /* every row of each table */
    bool truncated;      /* as the plan's section says */
};

/* With another budget, only what it would change. */
void view_memory(struct document *document, const struct memory_report *report);
void json_memory(struct json *json, const struct memory_report *report);

/* Live memory in program order. NULL if nothing of known size lives. */
const struct chart *memory_chart(struct arena *arena, struct model *model);
