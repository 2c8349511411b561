/* How every picture looks. Hues are Okabe and Ito's, which colour-blind readers tell apart;
 * still, no meaning rests on colour alone. */
#pragma once

#include "view/graph.h"

#define COLOUR_PAPER "#ffffff"
#define COLOUR_INK "#1f2933"
#define COLOUR_MUTED "#616e7c" /* secondary text, axes */
#define COLOUR_LINE "#9aa5b1"
#define COLOUR_GRID "#e4e7eb"
#define COLOUR_WASH "#f5f7fa"

#define COLOUR_BLUE "#0072b2"
#define COLOUR_SKY "#56b4e9"
#define COLOUR_GREEN "#009e73"
#define COLOUR_YELLOW "#f0e442"
#define COLOUR_ORANGE "#e69f00"
#define COLOUR_VERMILION "#d55e00"
#define COLOUR_PURPLE "#cc79a7"

#define FONT_FAMILY "Helvetica,Arial,sans-Serif"

/* Dark text is readable on every `fill`. */
struct paint {
    const char *fill, *stroke;
};

#define LARGE_DATA_PAINT ((struct paint){"#d5dfec", "#3e4c59"})

struct paint exec_paint(enum exec_type exec);
struct paint mark_paint(enum graph_mark mark);

struct colour {
    char text[8];
};

/* From nearly white at 0 to violet at 1, since orange means Spark; dark text is readable on all. */
struct colour heat_colour(double heat);

/* For the series of a plot. Past SERIES_COLOUR_COUNT, grey. */
enum { SERIES_COLOUR_COUNT = 8 };
const char *series_colour(size_t index);

struct node_style {
    struct paint paint;
    struct colour fill; /* the heat's colour where it has one, else the paint's */
    const char *ink;
    double border; /* in points */
    bool dashed;
};

struct edge_style {
    const char *colour;
    double width; /* in points */
    bool dashed;
};

extern const struct edge_look {
    struct edge_style style;
    const char *name;             /* its class on a page */
    const char *arrow;            /* in DOT */
    const char *sample, *meaning; /* in a legend */
} edge_looks[EDGE_KIND_COUNT];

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
