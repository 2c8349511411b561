/* Which edges of a dynamic call graph Jikes RVM's inliner would call hot. */
#pragma once

#include "ir/call_sites.h"

/* The inliner does not guard for a target with a smaller share of its call site. */
#define LEAST_GUARDED_SHARE 0.4

/* The share of timer samples taken at calls and returns rather than at loop backedges. */
struct call_density {
    bool given;
    double value; /* NaN for a VM without samples, where nothing is hot */
};

struct call_density density_of_samples(uint64_t total, uint64_t backedge);

/* The density above which the edge is hot; infinite for a weight of 0. */
double break_even_density(const struct call_sites *graph, const struct weighted_call *edge);

bool is_hot(const struct call_sites *graph, const struct weighted_call *edge,
            struct call_density density);
uint32_t count_hot_edges(const struct call_sites *graph, struct call_density density);

/* Negative if the site has no weight. */
double share_of_site(const struct weighted_call *edge);
