/* Layouts in memory, for a page that embeds several pictures. See also render_graph(). */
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
