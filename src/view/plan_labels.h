/* What the nodes and clusters of a plan's picture say. */
#pragma once

#include "view/plan_outline.h"

struct labeller {
    struct arena *arena;
    const struct plan_weights *weights;
    bool all; /* bookkeeping counts */
};

/* The node for a closed piece, or for `count` neighbours that share one. */
struct graph_node label_pieces(const struct labeller *labeller, const struct piece *pieces,
                               uint32_t count);

/* A function with its counts, as in the call graph. */
struct graph_node label_function(const struct labeller *labeller, uint32_t function);

/* For functions that have no node of their own. */
struct graph_node label_functions(const struct labeller *labeller, index_vec functions,
                                  bool are_the_rest);

/* `has_predicate`: a node of its own states the condition. */
struct graph_cluster label_cluster(const struct labeller *labeller, const struct piece *piece,
                                   bool has_predicate);

/* Enlarges the costliest nodes, and names the first in a note; with an overlay, the accented ones.
 * `loads` is indexed as the nodes. */
void emphasize(const struct labeller *labeller, struct graph *graph, const struct load *loads);

/* Between the nodes of a caller and its callee. */
struct graph_edge call_edge_between(uint32_t from, uint32_t to, bool in_loop, bool on_cycle);
