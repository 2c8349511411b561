#include "analysis/trace/inlining.h"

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
