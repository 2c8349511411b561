/* Which parts of a plan a picture opens. The outline is a tree that grows from the functions
 * toward the operations, weightiest first, until the budget is spent; what stays closed is never
 * visited. */
#pragma once

#include "view/picture/plan_weights.h"

enum piece_kind {
    PIECE_PLAN, /* the root */
    PIECE_FUNCTION,
    PIECE_BLOCKS, /* the root of a picture of several blocks */
    PIECE_BLOCK,
    PIECE_PREDICATE, /* the first child of its control block */
    PIECE_ELSE,      /* the last child of its IF, exits aside; open whenever that is */
    PIECE_OPERATION,
    PIECE_REMOVED, /* a highlight that stands for something which is gone */
};

/* A piece is drawn as a cluster if it is open, else as a node. Neighbours that are not exposed
 * share one node; under the root, all of them do. */
struct piece {
    struct load load;
    enum piece_kind kind;
    uint32_t index; /* the function, block, operation or highlight */
    uint32_t parent;
    uint32_t first_child, end_child;
    bool exposed, open;
    bool sealed; /* never to be opened */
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
    bool few_edges;           /* one arrow for a small value that several nodes of a block read */
    bool all;                 /* bookkeeping too */
    bool with_branches;       /* a node for each predicate that chooses between two ways */
    bool with_every_if;       /* and for those without an ELSE */
};

struct outline {
    VEC(struct piece) pieces; /* the root first */
    uint32_t nodes, frames;
    bool complete; /* nothing is folded that could be opened */
};

struct outline plan_outline(struct arena *arena, const struct plan_weights *weights,
                            const struct outline_request *request);

/* Whether it is drawn as a cluster: one that is open but has nothing exposed says more as a node.
 */
bool piece_shows_inside(const struct piece *pieces, const struct piece *piece);

/* Whether the operation gets a node of its own when its block is opened. */
bool operation_is_drawn(const struct plan_weights *weights, uint32_t op, bool all);

/* The operations [first, end) within a piece of a function. */
struct op_range {
    uint32_t first, end;
};

struct op_range piece_operations(const struct plan *plan, const struct piece *piece);

/* What neighbouring pieces hide when they are drawn as one node; empty for a function. */
struct plan_stretch stretch_of_pieces(const struct plan *plan, const struct piece *pieces,
                                      uint32_t count);
