/* What the pictures of measured call graphs, from traces and from .dc files, have in common. */
#pragma once

#include "view/graph.h"

struct profile_options {
    bool all; /* no row is left out for being minor */
    bool has_max_nodes;
    uint32_t max_nodes; /* 0 for no budget */
};

/* Added to the importance of a node that is never minor. */
#define MUST_STAY 2.0

/* Makes a call graph of one whose nodes have their share of the whole as `importance` and their own
 * as `amount`. Unless a budget or all was asked for, minor nodes fold even where there is room. */
struct graph *fold_profile_graph(struct graph *graph, const struct profile_options *options,
                                 const char *noun);

/* `name` within `width` columns. Its list of parameters is the first thing to go. */
const char *fit_name(struct arena *arena, const char *name, size_t width);
