/* A plan's picture in the making. Its outline is a tree of pieces that grows from the functions
 * toward the operations, weightiest first, until the budget is spent; what stays closed is never
 * visited. The outline is then drawn as nodes and clusters, which are labelled and connected. */
#pragma once

#include "view/picture/plan_graph.h"

enum piece_kind {
    PIECE_FUNCTION,
    PIECE_BLOCKS, /* the root of a picture of several blocks */
    PIECE_BLOCK,
    PIECE_PREDICATE, /* the first child of its control block */
    PIECE_ELSE,      /* the last child of its IF; open whenever that is */
    PIECE_OPERATION,
    PIECE_REMOVED, /* a highlight that stands for something which is gone */
};

struct op_range {
    uint32_t first, end;
};

/* Where an edge meets a drawn piece. `height` counts the nodes on the longest way to it. */
struct port {
    uint32_t node, cluster, height;
};

/* Neighbours that are not exposed share one node; of the roots, all of them do. */
struct piece {
    enum piece_kind kind;
    uint32_t index;   /* the function, block or operation */
    const char *note; /* of what was removed */
    struct load load;
    struct op_range ops; /* empty for a function */
    uint32_t parent;     /* NO_INDEX for a root */
    uint32_t first_child, end_child;
    struct port entry; /* of a root, once it is drawn */
    bool exposed;
    bool shows_inside; /* it is a cluster: with no child exposed, it says more as a node */
    bool sealed;       /* never to be opened */
};

/* What a node stands for. */
struct leaf {
    struct load load;
    struct op_range ops;
    struct plan_stretch holds;
    bool is_operation;
    uint32_t depth, source; /* the longest chain of data to it, and where that starts */
};

struct outline_request {
    index_vec functions;         /* to open */
    index_vec callees;           /* to show closed */
    struct plan_stretch stretch; /* in place of those, unless it is empty */
    uint32_t max_nodes;          /* 0 for no budget */
    uint32_t call_graph_nodes;   /* functions that are exposed before anything is opened */
    uint32_t plain_nodes;        /* past these many, only notable pieces are exposed */
    uint32_t operation_nodes; /* past these many, no more operations; 0 opens no block into them */
    bool few_functions;       /* past the call graph's share, only functions with a highlight */
    /* Arrows between blocks say what runs next, and a predicate that chooses between two ways has
     * a node. Data then flows only inside a block. */
    bool with_control;
    bool with_every_if; /* a node for those without an ELSE too */
};

struct picture {
    struct arena *arena, *scratch; /* the first is the graph's */
    const struct plan_weights *weights;
    struct model *model;
    const struct plan *plan;
    struct graph *graph;
    bool all; /* bookkeeping too */
    struct outline_request request;
    VEC(struct piece) pieces; /* the roots first */
    uint32_t roots, frames;
    VEC(struct leaf) leaves; /* indexed as the nodes */
    uint32_t rest;           /* the node for the functions without their own, or NO_INDEX */
};

/* It holds operations, and no blocks. */
static inline bool block_is_plain(const struct block *block) {
    return block->kind == BLOCK_GENERIC || block->kind == BLOCK_PREDICATE;
}

static inline bool opens_into_operations(const struct plan *plan, const struct piece *piece) {
    return piece->kind == PIECE_PREDICATE ||
           (piece->kind == PIECE_BLOCK && block_is_plain(&plan->blocks.items[piece->index]));
}

/* An enum visibility for each operation, or NULL if --lines and --focus narrow nothing. `function`
 * is the one that --function names, or NO_INDEX. Fails with FAILURE_USAGE if nothing matches. */
const uint8_t *plan_selection(struct arena *arena, const struct plan *plan, uint32_t function,
                              const struct view_options *options);

/* Makes the pieces anew. Returns whether nothing is folded that could be opened. */
bool plan_outline(struct picture *picture);

/* Of a closed piece, or of `count` neighbours that share a node. */
struct leaf leaf_of(const struct plan *plan, const struct piece *pieces, uint32_t count);

/* Adds the nodes and clusters, and the edges within each function. */
void draw_outline(struct picture *picture);

/* The data flow among the nodes from `first` on. */
void connect_data(struct picture *picture, uint32_t first);

/* A small value that enters a block, or comes round a loop, keeps only its first arrow there,
 * and none if it only gets there by skipping a loop. */
void thin_data_edges(struct graph *graph);

/* Puts edge widths in the legend if any differ, and labels a value that moves only once, however
 * many read it. */
void tell_data_sizes(struct picture *picture);

/* From the node that holds each call; from the whole caller where the dump does not tell which. */
void connect_calls(struct picture *picture);

static inline enum edge_kind kind_of_call(const struct call_edge *call, uint32_t loop_depth) {
    return call->on_cycle ? EDGE_RECURSIVE : loop_depth ? EDGE_LOOP_CALL : EDGE_CALL;
}

struct graph_node label_pieces(const struct picture *picture, const struct piece *pieces,
                               uint32_t count, const struct leaf *leaf);

/* A function with its counts, as in the call graph. */
struct graph_node label_function(const struct picture *picture, uint32_t index);

/* For functions that have no node of their own. */
struct graph_node label_functions(const struct picture *picture, index_vec functions,
                                  const struct load *load);

/* `has_predicate`: a node of its own states the condition. */
struct graph_cluster label_cluster(const struct picture *picture, const struct piece *piece,
                                   bool has_predicate);

/* Gives the node a badge, and the graph notes on its costliest operation. */
void label_costliest(const struct picture *picture, uint32_t node);
