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

double share_of_site(const struct call_sites *graph, const struct weighted_call *edge) {
    double whole = graph->sites.items[edge->site].weight;
    return whole > 0 ? edge->weight / whole : -1;
}

static uint32_t end_of(const struct call_sites *graph, uint32_t edge, bool callee) {
    const struct weighted_call *call = &graph->edges.items[edge];
    return callee ? call->callee : graph->sites.items[call->site].caller;
}

/* Breadth first, towards callees or towards callers. */
static void mark_reached(struct arena *scratch, const struct call_sites *graph,
                         const index_vec *focus, uint32_t depth, bool downwards, bool *marked) {
    uint32_t *first = arena_indices(scratch, graph->methods.count);
    uint32_t *next = arena_indices(scratch, graph->edges.count);
    for (uint32_t edge = 0; edge < graph->edges.count; edge++) {
        next[edge] = first[end_of(graph, edge, !downwards)];
        first[end_of(graph, edge, !downwards)] = edge;
    }
    uint32_t *distance = arena_indices(scratch, graph->methods.count);
    index_vec queue = {0};
    VEC_EACH (method, *focus) {
        distance[*method] = 0;
        VEC_PUSH(scratch, queue, *method);
    }
    for (uint32_t at = 0; at < queue.count && distance[queue.items[at]] < depth; at++) {
        uint32_t method = queue.items[at];
        for (uint32_t edge = first[method]; edge != NO_INDEX; edge = next[edge]) {
            uint32_t other = end_of(graph, edge, downwards);
            marked[edge] = true;
            if (distance[other] == NO_INDEX) {
                distance[other] = distance[method] + 1;
                VEC_PUSH(scratch, queue, other);
            }
        }
    }
}

struct ranked_edge {
    double site_weight, weight;
    uint32_t site, edge;
};

static int by_site_then_weight(const void *left, const void *right) {
    const struct ranked_edge *a = left, *b = right;
    if (a->site != b->site)
        return a->site_weight != b->site_weight ? ORDER(b->site_weight, a->site_weight)
                                                : ORDER(a->site, b->site);
    return a->weight != b->weight ? ORDER(b->weight, a->weight) : ORDER(a->edge, b->edge);
}

index_vec edges_near(struct arena *arena, const struct call_sites *graph, const index_vec *focus,
                     uint32_t depth) {
    struct arena *scratch = arena_child(arena);
    bool *marked = NEW_ARRAY(scratch, bool, graph->edges.count);
    if (focus->count) {
        mark_reached(scratch, graph, focus, depth, true, marked);
        mark_reached(scratch, graph, focus, depth, false, marked);
    }
    VEC(struct ranked_edge) ranked = {0};
    for (uint32_t at = 0; at < graph->edges.count; at++) {
        const struct weighted_call *edge = &graph->edges.items[at];
        if (marked[at] || !focus->count)
            VEC_PUSH(scratch, ranked,
                     (struct ranked_edge){graph->sites.items[edge->site].weight, edge->weight,
                                          edge->site, at});
    }
    VEC_SORT(ranked, by_site_then_weight);
    index_vec edges = {0};
    VEC_EACH (entry, ranked)
        VEC_PUSH(arena, edges, entry->edge);
    arena_destroy(scratch);
    return edges;
}
