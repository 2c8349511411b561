/* What a Jikes RVM call graph can be shown as. */
#pragma once

#include "analysis/trace/inlining.h"
#include "base/json.h"
#include "view/document.h"
#include "view/trace/profile_graph.h"

struct call_sites_view {
    const struct call_sites *graph;
    struct call_density density;
    index_vec focus; /* methods */
    index_vec edges; /* those to show, as edges_near() gives them */
    struct profile_options options;
};

void describe_call_sites(struct document *document, const struct call_sites_view *view);
void call_sites_json(struct json *json, const struct call_sites_view *view);
struct graph *call_sites_graph(struct arena *arena, const struct call_sites_view *view);

/* "0.028", or "never" for an edge that no density makes hot. */
const char *break_even_text(struct arena *arena, const struct call_sites *graph,
                            const struct weighted_call *edge);

/* With as many decimals as it needs, up to two. */
const char *weight_text(struct arena *arena, double weight);

/* "At call density 0.5, 7 edges are hot", for a density that was given. */
const char *density_verdict(struct arena *arena, const struct call_sites_view *view);
