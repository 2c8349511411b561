#include "analysis/trace/inlining.h"

#include <math.h>

/* The VM's defaults: INLINE_AI_HOT_CALLSITE_THRESHOLD, and the weight that its total starts at. */
#define HOT_THRESHOLD 0.01
#define INITIAL_WEIGHT 300.0

struct call_density density_of_samples(uint64_t total, uint64_t backedge) {
    return (struct call_density){true, total ? 1 - (double)backedge / (double)total : NAN};
}

double break_even_density(const struct call_sites *graph, const struct weighted_call *edge) {
    return edge->weight > 0 ? HOT_THRESHOLD * (INITIAL_WEIGHT + graph->total_weight) / edge->weight
                            : INFINITY;
}

/* In the VM's order of operations, so that an edge at the threshold rounds as it does there. */
bool is_hot(const struct call_sites *graph, const struct weighted_call *edge,
            struct call_density density) {
    return density.given &&
           edge->weight / (INITIAL_WEIGHT + graph->total_weight) * density.value > HOT_THRESHOLD;
}

uint32_t count_hot_edges(const struct call_sites *graph, struct call_density density) {
    uint32_t count = 0;
    VEC_EACH (edge, graph->edges)
        count += is_hot(graph, edge, density);
    return count;
}

double share_of_site(const struct weighted_call *edge) {
    return edge->site_weight > 0 ? edge->weight / edge->site_weight : -1;
}

/* Breadth first, towards callees or towards callers. */
static void mark_reached(struct arena *arena, const struct call_sites *graph,
                         const index_vec *focus, uint32_t depth, bool downwards, bool *marked) {
    const struct weighted_call *edges = graph->edges.items;
    uint32_t *first = arena_indices(arena, graph->methods.count);
    uint32_t *next = arena_indices(arena, graph->edges.count);
    for (uint32_t edge = 0; edge < graph->edges.count; edge++) {
        uint32_t from = downwards ? edges[edge].caller : edges[edge].callee;
        next[edge] = first[from];
        first[from] = edge;
    }
    uint32_t *distance = arena_indices(arena, graph->methods.count);
    index_vec queue = {0};
    VEC_EACH (method, *focus) {
        distance[*method] = 0;
        VEC_PUSH(arena, queue, *method);
    }
    for (uint32_t at = 0; at < queue.count && distance[queue.items[at]] < depth; at++) {
        uint32_t method = queue.items[at];
        for (uint32_t edge = first[method]; edge != NO_INDEX; edge = next[edge]) {
            uint32_t other = downwards ? edges[edge].callee : edges[edge].caller;
            marked[edge] = true;
            if (distance[other] == NO_INDEX) {
                distance[other] = distance[method] + 1;
                VEC_PUSH(arena, queue, other);
            }
        }
    }
}

static int by_site_then_weight(const void *left, const void *right) {
    const struct weighted_call *a = left, *b = right;
    return FIRST_ORDER(ORDER(b->site_weight, a->site_weight), ORDER(a->site, b->site),
                       ORDER(b->weight, a->weight), ORDER(a->line, b->line),
                       ORDER(a->callee, b->callee));
}

weighted_calls edges_near(struct arena *arena, const struct call_sites *graph,
                          const index_vec *focus, uint32_t depth) {
    bool *marked = NEW_ARRAY(arena, bool, graph->edges.count);
    mark_reached(arena, graph, focus, depth, true, marked);
    mark_reached(arena, graph, focus, depth, false, marked);
    weighted_calls edges = {0};
    VEC_EACH (edge, graph->edges)
        if (!focus->count || marked[VEC_INDEX(graph->edges, edge)])
            VEC_PUSH(arena, edges, *edge);
    VEC_SORT(edges, by_site_then_weight);
    return edges;
}
