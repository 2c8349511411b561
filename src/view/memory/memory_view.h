/* The peak of live memory and the largest operation, in a line each. */
#pragma once

#include "view/document.h"
#include "view/plan/describe.h"

/* What follows for a plan that was compiled for a single node. */
const char *single_node_note(const struct plan *plan);

void view_memory_brief(struct document *document, struct model *model);

/* "at least ", "perhaps ", "up to ", or else `sure`. */
const char *hedge_of(struct heap_advice heap, const char *sure);

/* "3g" or "up to 384m", for a heap that is known. */
const char *describe_advised_heap(struct arena *arena, struct heap_advice heap);

/* Writes the keys "peak", "heaps" and "largest_operation" into the open object. */
void json_memory_brief(struct json *json, struct model *model);

/* As describe_bytes() words it. */
struct quantity describe_need(struct need need);

/* "over budget by 92 MB (6%)", "size unknown", "follows its input @41"; "" for REASON_NONE. */
const char *describe_reason(struct arena *arena, struct model *model, struct reason reason);

/* Rounded to a whole number, however large: "4,361", "2.5e19". */
struct quantity describe_number(double number);

/* Writes the keys "bytes", "at_least" and "certainty". */
void json_put_need(struct json *json, struct need need);

/* What `explain memory` says about a plan. */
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
