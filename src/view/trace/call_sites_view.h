/* What a Jikes RVM call graph can be shown as. */
#pragma once

#include "analysis/trace/inlining.h"
#include "base/json.h"
#include "view/document.h"
#include "view/trace/profile_graph.h"

struct call_sites_view {
    const struct call_sites *graph;
    struct call_density density;
    index_vec focus;      /* methods */
    weighted_calls edges; /* those to show, as edges_near() gives them */
    struct profile_options options;
};

/* The edges on paths into or out of the `focus` methods, up to `depth` calls away; all edges if
 * there is no focus. They come by the weight of their site, then by their own. */
weighted_calls edges_near(struct arena *arena, const struct call_sites *graph,
                          const index_vec *focus, uint32_t depth);

void describe_call_sites(struct document *document, const struct call_sites_view *view);
void call_sites_json(struct json *json, const struct call_sites_view *view);
struct graph *call_sites_graph(struct arena *arena, const struct call_sites_view *view);
