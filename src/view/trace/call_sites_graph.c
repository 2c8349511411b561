/* A Jikes RVM profile as a call graph, weighted by samples. */
#include <math.h>

#include "base/text.h"
#include "base/units.h"
#include "view/trace/call_sites_view.h"

enum { TITLE_WIDTH = 64 };

struct method_weight {
    bool shown, hot;
    double called, calling;
    uint32_t node;
};

static struct method_weight *weigh_methods(struct arena *arena,
                                           const struct call_sites_view *view) {
    const struct call_sites *profile = view->graph;
    struct method_weight *weights = NEW_ARRAY(arena, struct method_weight, profile->methods.count);
    VEC_EACH (index, view->edges) {
        const struct weighted_call *edge = &profile->edges.items[*index];
        struct method_weight *caller = &weights[profile->sites.items[edge->site].caller];
        struct method_weight *callee = &weights[edge->callee];
        caller->shown = callee->shown = true;
        caller->calling += edge->weight;
        callee->called += edge->weight;
        if (is_hot(profile, edge, view->density))
            caller->hot = callee->hot = true;
    }
    VEC_EACH (method, view->focus)
        weights[*method].shown = true;
    return weights;
}

static void add_methods(struct graph *graph, const struct call_sites_view *view,
                        struct method_weight *weights) {
    const struct call_sites *profile = view->graph;
    struct arena *arena = graph->arena;
    double heaviest = 0, shown_weight = 0;
    for (uint32_t at = 0; at < profile->methods.count; at++) {
        heaviest = fmax(heaviest, weights[at].called);
        shown_weight += weights[at].called;
    }
    for (uint32_t at = 0; at < profile->methods.count; at++) {
        const struct method *method = &profile->methods.items[at];
        struct method_weight *weight = &weights[at];
        if (!weight->shown)
            continue;
        bool called = weight->called > 0;
        double share = called ? weight->called / profile->total_weight : 0;
        double prominence = called ? weight->called / heaviest : 0;
        double most = fmax(weight->called, weight->calling);
        weight->node = graph_add_node(
            graph, (struct graph_node){
                       .title = fit_name(arena, method->short_name, TITLE_WIDTH),
                       .detail = called ? arena_format(arena, "%s (%s)",
                                                       weight_text(arena, weight->called),
                                                       format_percent(share).text)
                                        : NULL,
                       .tooltip = method->name,
                       .kind = NODE_FUNCTION,
                       .heat = (float)sqrt(prominence),
                       .scale = (float)prominence,
                       .importance = (most > 0 ? most / shown_weight : 0) + weight->hot * MUST_STAY,
                       .amount = share});
    }
    VEC_EACH (method, view->focus) {
        graph->nodes.items[weights[*method].node].mark = MARK_FOCUS;
        graph->nodes.items[weights[*method].node].importance += 2 * MUST_STAY;
    }
}

static void add_call(struct graph *graph, const struct call_sites_view *view,
                     const struct method_weight *weights, const struct weighted_call *edge) {
    const struct call_sites *profile = view->graph;
    const struct call_site *site = &profile->sites.items[edge->site];
    const struct quantity share = format_percent(share_of_site(profile, edge));
    graph_add_edge(
        graph,
        (struct graph_edge){
            .from = weights[site->caller].node,
            .to = weights[edge->callee].node,
            .label = edge->weight < site->weight && edge->weight >= 0.005 * profile->total_weight
                         ? arena_format(graph->arena, "%s of site", share.text)
                         : NULL,
            .tooltip =
                arena_format(graph->arena, "at bytecode %d: weight %s, %s of site; hot above: %s",
                             site->bytecode_index, weight_text(graph->arena, edge->weight),
                             share.text, break_even_text(graph->arena, profile, edge)),
            .kind = site->caller == edge->callee ? EDGE_RECURSIVE : EDGE_CALL,
            .weight = edge->weight,
            .hot = is_hot(profile, edge, view->density)});
}

struct graph *call_sites_graph(struct arena *arena, const struct call_sites_view *view) {
    const struct call_sites *profile = view->graph;
    struct graph *graph =
        graph_create(arena, arena_format(arena, "Call graph of %s", profile->name));
    graph->heat_meaning = "sampled calls to the method";
    graph->weight_meaning = "sampled calls";
    graph->left_to_right = true;
    graph_note(graph, "%s method%s, total weight %s", format_count(profile->methods.count).text,
               plural(profile->methods.count), weight_text(arena, profile->total_weight));
    if (view->density.given)
        graph_note(graph, "%s", density_verdict(arena, view));
    struct method_weight *weights = weigh_methods(arena, view);
    add_methods(graph, view, weights);
    VEC_EACH (index, view->edges)
        add_call(graph, view, weights, &profile->edges.items[*index]);
    graph_merge_edges(graph);
    return fold_profile_graph(graph, &view->options, "method");
}
