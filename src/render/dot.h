/* Graphviz: layouts in memory, for a page that embeds several pictures, and its labels. */
#pragma once

#include "view/graph.h"

/* Graphviz, loaded once on first use. Share one: what it loads stays until the process ends. */
struct layout_engine;

struct layout_engine *layout_engine_create(struct arena *arena);

/* In points, from the top left corner of the picture. */
struct layout_point {
    double x, y;
};

/* x and y are those of its top left corner. */
struct layout_box {
    double x, y, width, height;
};

struct layout_edge {
    struct layout_point *points; /* a start, then three for each cubic Bézier piece */
    uint32_t count;              /* 0 if it is not drawn */
    struct layout_point tip;     /* of the arrow, which starts at the last point */
    struct layout_point label;   /* its centre */
};

/* The arrays are indexed as the graph's. A cluster that is not drawn has no width. */
struct graph_layout {
    double width, height;
    struct layout_box *nodes, *clusters;
    struct layout_edge *edges;
};

/* Cluster titles (at the top left) and edge labels get room for one line of monospace at 11 points,
 * of at most this many columns. */
enum { LAYOUT_LABEL_COLUMNS = 48 };

/* Geometry alone, for a caller that draws the nodes itself, in the `sizes` (x wide, y high) that
 * it gives for each. There is no title and no legend. */
struct graph_layout layout_graph(struct layout_engine *engine, struct arena *arena,
                                 const struct graph *graph, const struct layout_point *sizes);

/* The strings that Graphviz is given. cgraph escapes only quotes, and each context has its own
 * rules for the rest. */

/* HTML-like labels. `location` is an extra last line, or NULL. */
const char *dot_node_label(struct arena *arena, const struct graph_node *node,
                           const char *location);
const char *dot_cluster_label(struct arena *arena, const struct graph_cluster *cluster);

/* The title, the notes, and a legend of what the graph uses. NULL if there is none of them. */
const char *dot_graph_label(struct arena *arena, const struct graph *graph);

/* A plain label of one line and at most `columns`. */
const char *dot_plain_label(struct arena *arena, const char *text, size_t columns);
const char *dot_tooltip(struct arena *arena, const char *text);

/* NULL if DOT cannot hold it as it is. */
const char *dot_name(struct arena *arena, const char *name);
