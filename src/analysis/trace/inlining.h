/* Which edges of a dynamic call graph Jikes RVM's inliner would call hot. */
#pragma once

#include "ir/call_sites.h"

/* The VM's defaults: INLINE_AI_HOT_CALLSITE_THRESHOLD, and the weight that its total starts at. */
#define HOT_THRESHOLD 0.01
#define INITIAL_WEIGHT 300.0

/* The inliner does not guard for a target with a smaller share of its call site. */
#define LEAST_GUARDED_SHARE 0.4

/* Where the user gave none. No edge is hot then. */
#define NO_DENSITY (-1.0)

/* The share of timer samples taken at calls and returns rather than at loop backedges. NaN for a VM
 * without samples, where nothing is hot. */
static inline double density_of_samples(uint64_t total, uint64_t backedge) {
    return total ? 1 - (double)backedge / (double)total : NAN;
}

/* The density above which the edge is hot; infinite for a weight of 0. */
static inline double break_even_density(const struct call_sites *graph,
                                        const struct weighted_call *edge) {
    return edge->weight > 0 ? HOT_THRESHOLD * (INITIAL_WEIGHT + graph->total_weight) / edge->weight
                            : INFINITY;
}

/* In the VM's order of operations, so that an edge at the threshold rounds as it does there. */
static inline bool is_hot(const struct call_sites *graph, const struct weighted_call *edge,
                          double density) {
    return edge->weight / (INITIAL_WEIGHT + graph->total_weight) * density > HOT_THRESHOLD;
}

static inline uint32_t count_hot_edges(const struct call_sites *graph, double density) {
    uint32_t count = 0;
    VEC_EACH (edge, graph->edges)
        count += is_hot(graph, edge, density);
    return count;
}

/* Negative if the site has no weight. */
static inline double share_of_site(const struct weighted_call *edge) {
    return edge->site_weight > 0 ? edge->weight / edge->site_weight : -1;
}
