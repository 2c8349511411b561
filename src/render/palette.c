#include "render/palette.h"

#define THINNEST 0.9
#define THICKEST 7.0

const struct edge_look edge_looks[EDGE_KIND_COUNT] = {
    [EDGE_DATA] = {{"#8794a1", THINNEST}, "data", "normal", "—›", "data"},
    [EDGE_CONTROL] = {{COLOUR_MUTED, THINNEST}, "control", "vee", "—»", "runs next"},
    [EDGE_CALL] = {{"#5b9bc4", 1.1}, "call", "onormal", "—▷", "call"},
    [EDGE_LOOP_CALL] = {{COLOUR_BLUE, 2}, "loop-call", "onormalonormal", "▬▷▷", "call from a loop"},
    [EDGE_RECURSIVE] = {{"#a34d7d", 1.6, true}, "recursive", "onormal", "- -▷", "recursion"},
    [EDGE_REPEAT] = {{"#8794a1", THINNEST, true}, "repeat", "vee", "- -›", "next iteration"},
    [EDGE_TRANSFER] =
        {{COLOUR_VERMILION, 1.2}, "transfer", "normalnonediamond", "—◆", "cluster ↔ driver"},
};

const char *exec_tag(enum exec_type exec) {
    return exec > EXEC_CP && exec != EXEC_CP_FILE ? exec_name(exec) : NULL;
}

const char *mark_tag(enum graph_mark mark) {
    static const char *const tags[MARK_COUNT] = {
        [MARK_BETTER] = "▼ better", [MARK_CHANGED] = "~ changed", [MARK_REMOVED] = "− removed",
        [MARK_ADDED] = "+ added",   [MARK_FOCUS] = "focus",       [MARK_WORSE] = "▲ worse",
        [MARK_FAILED] = "✗ failed"};
    return tags[mark];
}

struct node_style node_style_of(const struct graph_node *node) {
    struct node_style style = {exec_paint(node->exec), heat_colour(node->heat), COLOUR_INK,
                               1 + 1.5 * node->scale};
    if (!exec_tag(node->exec)) {
        if (node->large)
            style.paint = LARGE_DATA_PAINT;
        else if (node->kind == NODE_FOLD || node->kind == NODE_DATA)
            style.paint.fill = "#eef1f5";
        if (node->kind == NODE_FUNCTION && !node->large)
            style.paint.stroke = COLOUR_BLUE;
    } else if (node->quiet && exec_is_distributed(node->exec)) {
        style.paint.fill = "#fff1d6";
    }
    if ((node->quiet || node->kind == NODE_VALUE) && !exec_tag(node->exec)) {
        style.ink = COLOUR_MUTED;
        style.paint.stroke = "#c3cad2";
    }
    if (node->mark) {
        style.paint = mark_paint(node->mark);
        style.border = fmax(style.border, 2);
        style.dashed = node->mark == MARK_REMOVED;
    }
    if (!(node->heat > 0))
        snprintf(style.fill.text, sizeof style.fill.text, "%s", style.paint.fill);
    return style;
}

double graph_heaviest_weight(const struct graph *graph) {
    double heaviest = 0;
    VEC_EACH (edge, graph->edges)
        heaviest = fmax(heaviest, edge->weight);
    return heaviest;
}

/* Sizes span many orders of magnitude: up to 100 KB is thinnest, from 100 GB thickest. */
static double width_fraction(const struct graph *graph, double weight, double heaviest) {
    if (!(weight > 0))
        return 0;
    if (graph->weights_are_bytes)
        return fmin(1, fmax(0, log10(weight / (100 * KILOBYTE)) / 6));
    return graph->weight_meaning && isfinite(heaviest) ? 0.8 * sqrt(weight / heaviest) : 0;
}

struct edge_style edge_style_of(const struct graph *graph, const struct graph_edge *edge,
                                double heaviest) {
    struct edge_style style = edge_looks[edge->kind].style;
    double fraction = width_fraction(graph, edge->weight, heaviest);
    style.width = fmax(style.width, THINNEST + (THICKEST - THINNEST) * fraction);
    if (graph->weight_meaning && graph->weights_are_bytes && fraction <= 0 &&
        (edge->kind == EDGE_DATA || edge->kind == EDGE_REPEAT))
        style.colour = "#aeb7c1";
    if (edge->hot)
        style = (struct edge_style){COLOUR_VERMILION, fmax(style.width, 2), style.dashed};
    if (edge->mark) {
        style.colour = mark_paint(edge->mark).stroke;
        style.dashed |= edge->mark == MARK_REMOVED;
    }
    return style;
}

struct paint cluster_paint(const struct graph_cluster *cluster) {
    static const struct paint paints[CLUSTER_KIND_COUNT] = {
        [CLUSTER_GROUP] = {"#fcfdfe", "#d3d9df"},
        [CLUSTER_FUNCTION] = {COLOUR_WASH, "#7b8794"},
        [CLUSTER_LOOP] = {"#e3f1fb", COLOUR_BLUE},
        [CLUSTER_BRANCH] = {"#fbfaf5", "#a39e8c"},
    };
    struct paint paint = paints[cluster->kind];
    if (cluster->mark)
        paint.stroke = mark_paint(cluster->mark).stroke;
    return paint;
}

struct paint exec_paint(enum exec_type exec) {
    static const struct paint paints[EXEC_TYPE_COUNT] = {
        [EXEC_SPARK] = {"#ffcf70", "#a85c00"}, [EXEC_MR] = {"#ffcf70", "#a85c00"},
        [EXEC_GPU] = {"#a8e6d2", "#00795a"},   [EXEC_FED] = {"#f3cde2", "#a34d7d"},
        [EXEC_OOC] = {"#bfe3f8", COLOUR_BLUE},
    };
    return paints[exec].fill ? paints[exec] : (struct paint){COLOUR_PAPER, "#7b8794"};
}

struct paint mark_paint(enum graph_mark mark) {
    static const struct paint paints[MARK_COUNT] = {
        [MARK_NONE] = {COLOUR_PAPER, COLOUR_LINE}, [MARK_BETTER] = {"#d3f2e8", "#00795a"},
        [MARK_CHANGED] = {"#fbf7c9", "#857a00"},   [MARK_REMOVED] = {"#eceef1", COLOUR_MUTED},
        [MARK_ADDED] = {"#d9edfa", COLOUR_BLUE},   [MARK_FOCUS] = {"#fbf7c9", COLOUR_INK},
        [MARK_WORSE] = {"#ffc4a8", "#b83a00"},     [MARK_FAILED] = {"#ffc4a8", "#b83a00"},
    };
    return paints[mark];
}

struct colour heat_colour(double heat) {
    static const double stops[][3] = {
        {251, 249, 255}, {236, 226, 251}, {218, 198, 245}, {200, 168, 238}, {182, 140, 230}};
    const size_t last = COUNT_OF(stops) - 1;
    double position = heat > 0 ? fmin(heat, 1) * (double)last : 0;
    size_t below = position < (double)last ? (size_t)position : last - 1;
    unsigned char channels[3];
    for (size_t at = 0; at < 3; at++) {
        double rise = stops[below + 1][at] - stops[below][at];
        channels[at] = (unsigned char)lround(stops[below][at] + rise * (position - (double)below));
    }
    struct colour colour;
    snprintf(colour.text, sizeof colour.text, "#%02x%02x%02x", channels[0], channels[1],
             channels[2]);
    return colour;
}

const char *series_colour(size_t index) {
    static const char *const colours[SERIES_COLOUR_COUNT] = {
        COLOUR_BLUE, COLOUR_ORANGE,    COLOUR_GREEN,  COLOUR_PURPLE,
        COLOUR_SKY,  COLOUR_VERMILION, COLOUR_YELLOW, COLOUR_INK};
    return index < SERIES_COLOUR_COUNT ? colours[index] : COLOUR_LINE;
}
