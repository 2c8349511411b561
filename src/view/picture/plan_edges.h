/* The data and call edges of a plan's picture, and the state that they share with the drawing of
 * its nodes. */
#pragma once

#include "view/picture/plan_drawing.h"

/* More edges than this into one folded node say nothing. */
enum { EDGES_INTO_FOLD = 3, MAX_EXITS = 3 };

/* Where an edge meets a drawn piece. `height` counts the nodes on the longest way to it. */
struct port {
    uint32_t node, cluster, height;
};

/* How control enters and leaves a drawn piece. One without nodes has no exits. */
struct ports {
    struct port entry, exits[MAX_EXITS];
    unsigned exit_count;
};

/* What a node stands for. */
struct leaf {
    struct op_range range;
    uint32_t function; /* if it is a closed one, else NO_INDEX */
    bool is_operation;
    uint32_t depth, source; /* the longest chain of data to it, and where that starts */
};

struct drawer {
    struct graph *graph;
    struct arena *scratch;
    const struct plan_weights *weights;
    const struct outline_request *request;
    const struct piece *pieces;
    enum plan_edges edges;
    struct labeller labeller;
    VEC(struct leaf) leaves; /* indexed as the nodes */
    VEC(struct load) loads;  /* the same */
    struct map entries;      /* from a function to its index in `ports` */
    VEC(struct ports) ports;
    uint32_t function;
    uint32_t rest; /* the node for the functions without their own, or NO_INDEX */
    uint32_t edges_into_rest, last_into_rest;
};

/* The data flow among the nodes from `first` on. */
void connect_data(struct drawer *drawer, uint32_t first);

/* A small value that enters a block, or comes round a loop, keeps only its first arrow there,
 * and none if it only gets there by skipping a loop. */
void thin_data_edges(struct drawer *drawer);

/* Puts edge widths in the legend if any differ, and labels a value that moves only once, however
 * many read it. */
void tell_data_sizes(struct drawer *drawer);

/* From the node that holds each call; from the whole caller where the dump does not tell which. */
void connect_calls(struct drawer *drawer);

/* Between the nodes of a caller and its callee. */
struct graph_edge call_edge_between(uint32_t from, uint32_t to, bool in_loop, bool on_cycle);
