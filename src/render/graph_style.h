/* How the parts of a graph look, in terms that Graphviz and Mermaid share. */
#pragma once

#include "render/palette.h"

struct node_style {
    struct paint paint;
    const char *ink;
    double border; /* in points */
    bool dashed;
};

struct edge_style {
    const char *colour;
    double width; /* in points */
    bool dashed;
};

struct node_style node_style_of(const struct graph_node *node);

/* `heaviest` is graph_heaviest_weight(). */
struct edge_style edge_style_of(const struct graph *graph, const struct graph_edge *edge,
                                double heaviest);
double graph_heaviest_weight(const struct graph *graph);

struct paint cluster_paint(const struct graph_cluster *cluster);

/* The word that tells it without colour: "SPARK", "+ added". NULL where there is nothing to tell.
 */
const char *exec_tag(enum exec_type exec);
const char *mark_tag(enum graph_mark mark);
