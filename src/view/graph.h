/* What to draw, free of any format: nodes in nested clusters, and edges between them.
 * Say what things mean; the renderer picks colours and shapes, and writes the legend for those in
 * use. Text is plain: it may come straight from a dump, and the renderer wraps it, shortens it and
 * makes it harmless. The graph does not copy text, and any text may be NULL. */
#pragma once

#include "ir/plan.h"

enum node_kind {
    NODE_STEP,     /* an operation, a block */
    NODE_DATA,     /* a file, a generated input, a result */
    NODE_VALUE,    /* a literal or a parameter: drawn small */
    NODE_FUNCTION, /* a function, a method, a call */
    NODE_DECISION, /* a condition */
    NODE_FOLD,     /* stands for several things, and says which */
    NODE_KIND_COUNT
};

/* From the least to the most urgent: a fold takes the last of those it holds. */
enum graph_mark {
    MARK_NONE,
    MARK_BETTER,
    MARK_CHANGED,
    MARK_REMOVED,
    MARK_ADDED,
    MARK_FOCUS,
    MARK_WORSE,
    MARK_FAILED,
    MARK_COUNT
};

/* "worse", "failed", ...; "" for MARK_NONE. */
static inline const char *mark_name(enum graph_mark mark) {
    static const char *const names[MARK_COUNT] = {"",      "better", "changed", "removed",
                                                  "added", "focus",  "worse",   "failed"};
    return names[mark];
}

/* What a node or a cluster stands for, so that an interactive format can link to it. */
struct graph_link {
    uint32_t line;        /* of the dump, or 0 */
    uint32_t last_line;   /* where it stands for several lines, else 0 */
    const char *function; /* the key of the function that it is, or lies in */
    const char *url;      /* of its own page: relative, and safe as it stands */
};

/* Neighbours in a plan: sibling blocks with all that they nest, or operations of one block. */
struct plan_stretch {
    uint32_t first, end; /* in plan->blocks or plan->ops; equal where there is nothing */
    bool of_operations;
};

/* Clusters are numbered from 1, so that a zeroed `cluster` or `parent` means the top level. */
#define NO_CLUSTER 0U

struct graph_node {
    const char *name;    /* in DOT, for scripts that read it; unique. NULL makes one up. */
    const char *title;   /* the first line of the label */
    const char *detail;  /* smaller lines below it, separated by newlines */
    const char *tooltip; /* may be long and span lines */
    const char *badge;   /* a few words that point it out: "look here first" */
    struct graph_link link;
    struct plan_stretch holds; /* what a node of a plan's picture hides */
    uint32_t opens;            /* the graph that shows that, in an exploration, from 1; or 0 */
    uint32_t cluster;
    enum node_kind kind;
    enum exec_type exec; /* where it runs; EXEC_NONE and EXEC_CP look alike */
    enum graph_mark mark;
    float heat;  /* from 0 to 1: colours the node in place of `exec` */
    float scale; /* how much it is enlarged, to catch the eye: 1 doubles it */
    bool large;  /* it works on large data */
    bool quiet;  /* drawn faintly: bookkeeping, code that is never called */
    /* For graph_fold(). */
    double importance; /* the greater, the later it is folded */
    double amount;     /* summed over what a fold holds: seconds, samples, bytes */
};

enum edge_kind {
    EDGE_DATA,
    EDGE_CONTROL,
    EDGE_CALL,
    EDGE_LOOP_CALL, /* a call from inside a loop */
    EDGE_RECURSIVE, /* a call on a cycle */
    EDGE_REPEAT,    /* back to the start of a loop, or into its next iteration */
    EDGE_TRANSFER,  /* data that moves between the cluster and the driver */
    EDGE_KIND_COUNT
};

struct graph_edge {
    uint32_t from, to; /* nodes */
    const char *label;
    const char *tooltip;
    enum edge_kind kind;
    enum graph_mark mark;
    /* Bytes, calls or samples. Width follows it (see `weights_are_bytes`); 0 is thinnest. Edges
     * that a fold merges add up, and the lightest are dropped first. */
    double weight;
    bool hot;
    /* Clusters around the ends, at whose borders the arrow starts and stops. */
    uint32_t from_cluster, to_cluster;
};

enum cluster_kind {
    CLUSTER_GROUP, /* a block, a patch: drawn lightly */
    CLUSTER_FUNCTION,
    CLUSTER_LOOP,
    CLUSTER_BRANCH,
    CLUSTER_KIND_COUNT
};

/* One that holds no node is not drawn. */
struct graph_cluster {
    const char *title;
    const char *subtitle; /* a smaller line below it */
    const char *tooltip;
    struct graph_link link;
    uint32_t parent; /* added before it */
    enum cluster_kind kind;
    enum graph_mark mark;
};

struct graph {
    struct arena *arena;
    const char *title;
    string_vec notes;           /* lines below the title: what stands out, what was left out */
    const char *heat_meaning;   /* for the legend: "share of the samples" */
    const char *weight_meaning; /* for the legend: "data size", "calls" */
    bool weights_are_bytes;     /* widths on a fixed logarithmic scale, not against the heaviest */
    bool left_to_right;
    bool is_sequence;       /* nodes stand in their order, and only a few side by side */
    uint32_t omitted_edges; /* for the legend: too light to be drawn */
    VEC(struct graph_node) nodes;
    VEC(struct graph_edge) edges;
    VEC(struct graph_cluster) clusters; /* the first stands for the top level */
};

/* Nodes and edges, past which a layout takes more than a few seconds. */
enum { HUGE_GRAPH = 3000 };

static inline uint64_t graph_size(const struct graph *graph) {
    return (uint64_t)graph->nodes.count + graph->edges.count;
}

struct graph *graph_create(struct arena *arena, const char *title);

/* One whose notes and edges may be changed. It shares the nodes and clusters. */
struct graph *graph_copy(struct arena *arena, const struct graph *graph);

/* Each returns the new index. Order is kept: the layout starts from it. */
uint32_t graph_add_node(struct graph *graph, struct graph_node node);
uint32_t graph_add_cluster(struct graph *graph, struct graph_cluster cluster);
void graph_add_edge(struct graph *graph, struct graph_edge edge);
void graph_note(struct graph *graph, const char *format, ...) PRINTF_LIKE(2, 3);

/* Whether a node lies in a cluster, at any depth. */
bool graph_encloses(const struct graph *graph, uint32_t cluster, uint32_t node);

static inline bool graph_separates(const struct graph *graph, uint32_t cluster, uint32_t inside,
                                   uint32_t outside) {
    return graph_encloses(graph, cluster, inside) && !graph_encloses(graph, cluster, outside);
}

/* For each cluster, whether it holds a node at any depth. */
bool *graph_used_clusters(struct arena *arena, const struct graph *graph);

/* Makes one of all edges with the same ends: the weights add up, or with `weights_are_bytes`
 * the largest stands. */
void graph_merge_edges(struct graph *graph);

/* Drops the lightest edges past `limit`, but keeps hot and marked ones first and then each node's
 * heaviest way in, and counts those that went. */
void graph_limit_edges(struct graph *graph, uint32_t limit);

/* What is given to Graphviz to lay out, whose time explodes with crossing edges: `graph` itself, or
 * a copy with at most twice as many edges as nodes, and a note. */
const struct graph *graph_for_layout(struct arena *arena, const struct graph *graph);

/* The two below return a new graph in the same arena, or `graph` itself if nothing changes.
 * Both take time n log n, so they suit a graph of a million nodes. */

struct fold_rule {
    uint32_t max_nodes; /* folds included; 0 for no budget */
    const char *noun;   /* "method" makes "31 more methods" */
    /* Optional: the first line of a fold's detail, from the summed `amount` of what it holds. The
     * titles of the most important nodes in it follow. */
    struct quantity (*describe_amount)(double amount);
};

/* Keeps the most important nodes. Each of the rest joins a fold beside the nearest node that is
 * kept. Edges are merged, and limited to twice the budget. */
struct graph *graph_fold(struct graph *graph, struct fold_rule rule);

/* The `seeds` (marked MARK_FOCUS), what leads to them and what they lead to, within `depth` edges
 * (NO_INDEX for any). Importance is left as it is, except that seeds are never folded. */
struct graph *graph_focus(struct graph *graph, const uint32_t *seeds, uint32_t seed_count,
                          uint32_t depth);

/* For each of `node_count` nodes, whether graph_focus() would keep it. Reads only the edges. */
bool *graph_reach(struct arena *arena, const struct graph *graph, uint32_t node_count,
                  const uint32_t *seeds, uint32_t seed_count, uint32_t depth);
