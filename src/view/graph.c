#include "view/graph.h"

struct graph *graph_create(struct arena *arena, const char *title) {
    struct graph *graph = NEW_WITH(arena, struct graph, arena, title);
    graph_add_cluster(graph, (struct graph_cluster){0});
    return graph;
}

struct graph *graph_copy(struct arena *arena, const struct graph *graph) {
    struct graph *copy = arena_duplicate(arena, graph, sizeof *graph);
    copy->arena = arena;
    copy->notes = (string_vec){0};
    memset(&copy->edges, 0, sizeof copy->edges);
    VEC_EACH (note, graph->notes)
        VEC_PUSH(arena, copy->notes, *note);
    VEC_EACH (edge, graph->edges)
        graph_add_edge(copy, *edge);
    return copy;
}

uint32_t graph_add_node(struct graph *graph, struct graph_node node) {
    VEC_PUSH(graph->arena, graph->nodes, node);
    return graph->nodes.count - 1;
}

uint32_t graph_add_cluster(struct graph *graph, struct graph_cluster cluster) {
    VEC_PUSH(graph->arena, graph->clusters, cluster);
    return graph->clusters.count - 1;
}

void graph_add_edge(struct graph *graph, struct graph_edge edge) {
    VEC_PUSH(graph->arena, graph->edges, edge);
}

void graph_note(struct graph *graph, const char *format, ...) {
    VEC_PUSH(graph->arena, graph->notes, FORMATTED(graph->arena, format));
}

bool graph_encloses(const struct graph *graph, uint32_t cluster, uint32_t node) {
    uint32_t around = graph->nodes.items[node].cluster;
    while (around > cluster)
        around = graph->clusters.items[around].parent;
    return around == cluster;
}

bool *graph_used_clusters(struct arena *arena, const struct graph *graph) {
    bool *used = NEW_ARRAY(arena, bool, graph->clusters.count);
    VEC_EACH (node, graph->nodes)
        used[node->cluster] = true;
    for (uint32_t cluster = graph->clusters.count - 1; cluster != NO_CLUSTER; cluster--)
        used[graph->clusters.items[cluster].parent] |= used[cluster];
    return used;
}

/* The heavier edge speaks for both, but a sum would make its label wrong. */
static void merge_edge(const struct graph *graph, struct graph_edge *kept,
                       const struct graph_edge *other) {
    struct graph_edge merged = other->weight > kept->weight ? *other : *kept;
    if (!graph->weights_are_bytes && kept->weight > 0 && other->weight > 0) {
        merged.weight = kept->weight + other->weight;
        merged.label = merged.tooltip = NULL;
    }
    merged.mark = other->mark > kept->mark ? other->mark : kept->mark;
    merged.hot = kept->hot || other->hot;
    *kept = merged;
}

void graph_merge_edges(struct graph *graph) {
    struct map merged = {.arena = arena_child(graph->arena)};
    uint32_t count = 0;
    VEC_EACH (edge, graph->edges) {
        uint32_t first = map_number(&merged, map_pair(edge->from, edge->to));
        if (first == count)
            graph->edges.items[count++] = *edge;
        else
            merge_edge(graph, &graph->edges.items[first], edge);
    }
    graph->edges.count = count;
    arena_destroy(merged.arena);
}
