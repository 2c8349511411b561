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

void describe_call_sites(struct document *document, const struct call_sites_view *view);
void call_sites_json(struct json *json, const struct call_sites_view *view);
struct graph *call_sites_graph(struct arena *arena, const struct call_sites_view *view);
