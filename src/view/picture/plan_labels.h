/* What the nodes and clusters of a plan's picture say. */
#pragma once

#include "view/picture/plan_outline.h"
#include "view/picture/plan_words.h"

/* The node for a closed piece, or for `count` neighbours that share one. */
struct graph_node label_pieces(const struct labeller *labeller, const struct piece *pieces,
                               uint32_t count);

/* A function with its counts, as in the call graph. */
struct graph_node label_function(const struct labeller *labeller, uint32_t index);

/* For functions that have no node of their own. */
struct graph_node label_functions(const struct labeller *labeller, index_vec functions,
                                  bool are_the_rest);

/* `has_predicate`: a node of its own states the condition. */
struct graph_cluster label_cluster(const struct labeller *labeller, const struct piece *piece,
                                   bool has_predicate);
