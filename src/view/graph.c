#include "view/graph.h"

#include <math.h>

#include "base/map.h"
#include "base/units.h"

struct graph *graph_create(struct arena *arena, const char *title) {
    struct graph *graph = NEW(arena, struct graph);
    graph->arena = arena;
    graph->title = title;
    graph_add_cluster(graph, (struct graph_cluster){0});
    return graph;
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
    va_list arguments;
    va_start(arguments, format);
    const char *note = arena_vformat(graph->arena, format, arguments);
    va_end(arguments);
    VEC_PUSH(graph->arena, graph->notes, note);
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
        uint32_t first = map_get(&merged, map_pair(edge->from, edge->to));
        if (first == NO_INDEX) {
            map_put(&merged, map_pair(edge->from, edge->to), count);
            graph->edges.items[count++] = *edge;
        } else {
            merge_edge(graph, &graph->edges.items[first], edge);
        }
    }
    graph->edges.count = count;
    arena_destroy(merged.arena);
}

struct ranked_edge {
    uint32_t index;
    int need;
    double weight;
};

static int most_needed_first(const void *left, const void *right) {
    const struct ranked_edge *a = left, *b = right;
    if (a->need != b->need)
        return ORDER(b->need, a->need);
    return a->weight != b->weight ? ORDER(b->weight, a->weight) : ORDER(a->index, b->index);
}

static void keep_heavier(const struct graph *graph, uint32_t *heaviest, uint32_t edge) {
    if (*heaviest == NO_INDEX ||
        graph->edges.items[edge].weight > graph->edges.items[*heaviest].weight)
        *heaviest = edge;
}

void graph_limit_edges(struct graph *graph, uint32_t limit) {
    uint32_t count = graph->edges.count;
    if (count <= limit)
        return;
    struct arena *scratch = arena_child(graph->arena);
    struct graph_edge *edges = graph->edges.items;
    uint32_t *way_in = arena_indices(scratch, graph->nodes.count);
    uint32_t *way_out = arena_indices(scratch, graph->nodes.count);
    for (uint32_t at = 0; at < count; at++) {
        if (edges[at].from == edges[at].to || edges[at].kind == EDGE_REPEAT)
            continue;
        keep_heavier(graph, &way_in[edges[at].to], at);
        keep_heavier(graph, &way_out[edges[at].from], at);
    }
    struct ranked_edge *ranked = NEW_ARRAY(scratch, struct ranked_edge, count);
    for (uint32_t at = 0; at < count; at++) {
        const struct graph_edge *edge = &edges[at];
        bool holds_a_root = way_out[edge->from] == at && way_in[edge->from] == NO_INDEX;
        int need = 2 * (edge->hot || edge->mark) + (way_in[edge->to] == at || holds_a_root);
        ranked[at] = (struct ranked_edge){at, need, isnan(edge->weight) ? 0 : edge->weight};
    }
    sort_items(ranked, count, sizeof *ranked, most_needed_first);
    bool *kept = NEW_ARRAY(scratch, bool, count);
    for (uint32_t at = 0; at < limit; at++)
        kept[ranked[at].index] = true;
    graph->edges.count = 0;
    for (uint32_t at = 0; at < count; at++)
        if (kept[at])
            edges[graph->edges.count++] = edges[at];
    graph->omitted_edges += count - limit;
    arena_destroy(scratch);
}

const struct graph *graph_for_layout(struct arena *arena, const struct graph *graph) {
    enum { ALWAYS_QUICK = 200 };
    uint32_t limit = 2 * graph->nodes.count > ALWAYS_QUICK ? 2 * graph->nodes.count : ALWAYS_QUICK;
    if (graph->edges.count <= limit)
        return graph;
    struct graph *copy = graph_create(arena, NULL);
    *copy = *graph;
    copy->arena = arena;
    copy->edges.items =
        arena_duplicate(arena, graph->edges.items, graph->edges.count * sizeof *graph->edges.items);
    copy->notes = (string_vec){0};
    VEC_EACH (note, graph->notes)
        VEC_PUSH(arena, copy->notes, *note);
    graph_limit_edges(copy, limit);
    copy->omitted_edges = graph->omitted_edges; /* the note says more than the legend would */
    graph_note(copy, "Only %s of %s edges are drawn; --dot has all", format_count(limit).text,
               format_count(graph->edges.count).text);
    return copy;
}
