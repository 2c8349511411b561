/* What traces, Jikes RVM's call graphs and their differences can be shown as. */
#pragma once

#include "analysis/trace/inlining.h"
#include "analysis/trace/trace_time.h"
#include "view/graph.h"
#include "view/section_view.h"

/* Added to the importance of a node that is never minor. */
#define MUST_STAY 2.0

/* Makes a call graph of one whose nodes have their share of the whole as `importance` and their own
 * as `amount`, which is also their heat if the graph gives that a meaning. Unless a budget or all
 * was asked for, minor nodes fold even where there is room. */
struct graph *fold_profile_graph(struct graph *graph, const struct view_options *options,
                                 const char *noun);

/* `name` within `width` columns. Its list of parameters is the first thing to go. */
const char *fit_name(struct arena *arena, const char *name, size_t width);

/* The steps of time that a document shows. */
enum { DOCUMENT_STEPS = 60 };

/* The heading, and what was selected. */
void introduce_trace(struct document *document, const struct trace_times *times);

/* Procedures, the call tree, parallelism, ranks and the call density. */
void describe_trace(struct document *document, const struct trace_times *times,
                    const struct view_options *options);

void trace_json(struct json *json, const struct trace_times *times);
struct graph *trace_graph(struct arena *arena, const struct trace_times *times,
                          const struct view_options *options);

/* Sentences on how the selection differs from the whole trace. */
string_vec selection_notes(struct arena *arena, const struct trace_times *times);

stack_frames trace_stacks(struct arena *arena, const struct trace_times *times);

static inline struct quantity format_ns(double ns) {
    return format_seconds(to_seconds(ns));
}

/* What the difference of two measured profiles can be shown as. */
void describe_profile_diff(struct document *document, const struct profile_diff *diff, bool all);
void profile_diff_json(struct json *json, const struct profile_diff *diff);

/* The calls of both, coloured by the change. */
struct graph *profile_diff_graph(const struct profile_diff *diff,
                                 const struct view_options *options);

/* What a Jikes RVM call graph can be shown as. */
struct call_sites_view {
    const struct call_sites *graph;
    double density;       /* or NO_DENSITY */
    index_vec focus;      /* methods */
    weighted_calls edges; /* those to show, as edges_near() gives them */
    struct view_options options;
};

/* The edges on paths into or out of the `focus` methods, up to `depth` calls away; all edges if
 * there is no focus. They come by the weight of their site, then by their own. */
weighted_calls edges_near(struct arena *arena, const struct call_sites *graph,
                          const index_vec *focus, uint32_t depth);

void describe_call_sites(struct document *document, const struct call_sites_view *view);
void call_sites_json(struct json *json, const struct call_sites_view *view);
struct graph *call_sites_graph(struct arena *arena, const struct call_sites_view *view);
