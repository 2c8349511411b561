/* The strings that Graphviz is given. cgraph escapes only quotes, and each context has its own
 * rules for the rest. */
#pragma once

#include "view/graph.h"

/* HTML-like labels. `place` is an extra last line, or NULL. */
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
