/* What a trace can be shown as. */
#pragma once

#include "analysis/trace/trace_calls.h"
#include "base/json.h"
#include "base/units.h"
#include "view/document.h"
#include "view/trace/profile_graph.h"

/* The steps of time that a document shows. */
enum { DOCUMENT_STEPS = 60 };

/* The heading, and what was selected. */
void introduce_trace(struct document *document, const struct trace_times *times);

/* Procedures, the call tree, parallelism, ranks and the call density. */
void describe_trace(struct document *document, const struct trace_times *times,
                    const struct profile_options *options);

void trace_json(struct json *json, struct arena *arena, const struct trace_times *times);
struct graph *trace_graph(struct arena *arena, const struct trace_times *times,
                          const struct profile_options *options);

/* Sentences on how the selection differs from the whole trace. */
string_vec selection_notes(struct arena *arena, const struct trace_times *times);

stack_frames trace_stacks(struct arena *arena, const struct trace_times *times);

static inline struct quantity format_ns(double ns) {
    return format_seconds(to_seconds(ns));
}
