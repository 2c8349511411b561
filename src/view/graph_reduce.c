/* Smaller graphs from large ones: focusing, dropping edges, and folding to a budget. */
#include "view/graph.h"

enum { NAMED_IN_LABEL = 2, NAMED_IN_TOOLTIP = 30 };

enum direction { FORWARD, BACKWARD };

/* The neighbours of node n are nodes[first[n]] up to nodes[first[n + 1]]. */
struct adjacency {
    uint32_t *first, *nodes;
};

static struct adjacency adjacency_of(struct arena *arena, const struct graph *graph,
                                     uint32_t node_count, enum direction direction) {
    struct adjacency adjacency = {NEW_ARRAY(arena, uint32_t, node_count + 2),
                                  NEW_ARRAY(arena, uint32_t, graph->edges.count)};
    VEC_EACH (edge, graph->edges)
        adjacency.first[(direction == FORWARD ? edge->from : edge->to) + 2]++;
    for (uint32_t node = 0; node < node_count; node++)
        adjacency.first[node + 2] += adjacency.first[node + 1];
    VEC_EACH (edge, graph->edges) {
        uint32_t start = direction == FORWARD ? edge->from : edge->to;
        adjacency.nodes[adjacency.first[start + 1]++] =
            direction == FORWARD ? edge->to : edge->from;
    }
    return adjacency;
}

/* A breadth-first search in which each node takes the label of the start that reaches it first. */
struct search {
    uint32_t *label; /* NO_INDEX until reached */
    uint32_t *queue;
    uint32_t count;
};

static struct search search_create(struct arena *arena, uint32_t nodes) {
    return (struct search){arena_indices(arena, nodes), NEW_ARRAY(arena, uint32_t, nodes), 0};
}

static void search_reach(struct search *search, uint32_t node, uint32_t label) {
    if (search->label[node] != NO_INDEX)
        return;
    search->label[node] = label;
    search->queue[search->count++] = node;
}

/* Goes on from every node reached so far. */
static void search_spread(struct search *search, const struct adjacency *ways, size_t way_count,
                          uint32_t depth) {
    for (uint32_t at = 0; at < search->count && depth > 0; depth--) {
        for (uint32_t end = search->count; at < end; at++) {
            uint32_t node = search->queue[at];
            for (const struct adjacency *way = ways; way < ways + way_count; way++)
                for (uint32_t next = way->first[node]; next < way->first[node + 1]; next++)
                    search_reach(search, way->nodes[next], search->label[node]);
        }
    }
}

/* The same title, notes and clusters, without nodes or edges. */
static struct graph *empty_like(struct arena *arena, const struct graph *graph) {
    struct graph *copy = NEW_WITH(
        arena, struct graph, arena, graph->title, .heat_meaning = graph->heat_meaning,
        .weight_meaning = graph->weight_meaning, .weights_are_bytes = graph->weights_are_bytes,
        .left_to_right = graph->left_to_right, .omitted_edges = graph->omitted_edges);
    VEC_EACH (note, graph->notes)
        VEC_PUSH(arena, copy->notes, *note);
    VEC_EACH (cluster, graph->clusters)
        graph_add_cluster(copy, *cluster);
    return copy;
}

/* `image` gives each old node's new one, or NO_INDEX. */
static void copy_edges(struct graph *copy, const struct graph *graph, const uint32_t *image) {
    VEC_EACH (edge, graph->edges) {
        struct graph_edge moved = *edge;
        moved.from = image[edge->from];
        moved.to = image[edge->to];
        if (moved.from == NO_INDEX || moved.to == NO_INDEX)
            continue;
        if (moved.from != moved.to || copy->nodes.items[moved.from].kind != NODE_FOLD)
            graph_add_edge(copy, moved);
    }
}

bool *graph_reach(struct arena *arena, const struct graph *graph, uint32_t node_count,
                  const uint32_t *seeds, uint32_t seed_count, uint32_t depth) {
    bool *reached = NEW_ARRAY(arena, bool, node_count);
    struct arena *scratch = arena_child(arena);
    for (enum direction direction = FORWARD; direction <= BACKWARD; direction++) {
        struct adjacency way = adjacency_of(scratch, graph, node_count, direction);
        struct search search = search_create(scratch, node_count);
        for (uint32_t at = 0; at < seed_count; at++)
            search_reach(&search, seeds[at], seeds[at]);
        search_spread(&search, &way, 1, depth);
        for (uint32_t at = 0; at < search.count; at++)
            reached[search.queue[at]] = true;
    }
    arena_destroy(scratch);
    return reached;
}

struct graph *graph_focus(struct graph *graph, const uint32_t *seeds, uint32_t seed_count,
                          uint32_t depth) {
    struct arena *scratch = arena_child(graph->arena);
    const bool *reached = graph_reach(scratch, graph, graph->nodes.count, seeds, seed_count, depth);
    struct graph *focused = empty_like(graph->arena, graph);
    uint32_t *image = arena_indices(scratch, graph->nodes.count);
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        if (reached[node])
            image[node] = graph_add_node(focused, graph->nodes.items[node]);
    for (uint32_t at = 0; at < seed_count; at++) {
        struct graph_node *seed = &focused->nodes.items[image[seeds[at]]];
        seed->mark = seed->mark > MARK_FOCUS ? seed->mark : MARK_FOCUS;
        seed->importance = INFINITY;
    }
    copy_edges(focused, graph, image);
    arena_destroy(scratch);
    return focused;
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
    struct ranked *ranked = NEW_ARRAY(scratch, struct ranked, count);
    enum { HOLDS_A_NODE = 1, STANDS_OUT = 2 };
    int *needs = NEW_ARRAY(scratch, int, count);
    for (uint32_t at = 0; at < count; at++) {
        const struct graph_edge *edge = &edges[at];
        bool holds_a_root = way_out[edge->from] == at && way_in[edge->from] == NO_INDEX;
        needs[at] = STANDS_OUT * (edge->hot || edge->mark) +
                    HOLDS_A_NODE * (way_in[edge->to] == at || holds_a_root);
        ranked[at] = (struct ranked){isnan(edge->weight) ? 0 : edge->weight, at};
    }
    sort_items(ranked, count, sizeof *ranked, heaviest_first);
    bool *kept = NEW_ARRAY(scratch, bool, count);
    uint32_t offered = 0;
    for (int need = STANDS_OUT + HOLDS_A_NODE; need >= 0; need--)
        for (uint32_t at = 0; at < count; at++)
            if (needs[ranked[at].index] == need)
                kept[ranked[at].index] = offered++ < limit;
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
    struct graph *copy = empty_like(arena, graph);
    copy->is_sequence = graph->is_sequence;
    copy->nodes = graph->nodes;
    VEC_EACH (edge, graph->edges)
        graph_add_edge(copy, *edge);
    graph_limit_edges(copy, limit);
    copy->omitted_edges = graph->omitted_edges; /* the note says more than the legend would */
    graph_note(copy, "Only %s of %s edges are drawn; --dot has all", format_count(limit).text,
               format_count(graph->edges.count).text);
    return copy;
}

struct folding {
    const struct graph *graph;
    struct fold_rule rule;
    struct ranked *ranked;
    struct adjacency ways[2];
    struct search search; /* labels a node with the rank of the kept node that it goes with */
    uint32_t kept;
    uint32_t *members; /* for each label, the nodes folded there; the last is for stray nodes */
};

static uint32_t group_of(const struct folding *folding, uint32_t node) {
    uint32_t label = folding->search.label[node];
    return label == NO_INDEX ? folding->kept : label;
}

/* Returns how many nodes would be drawn. What a kept node leads to goes with it first. */
static uint32_t try_keeping(struct folding *folding, uint32_t kept) {
    uint32_t count = folding->graph->nodes.count, drawn = kept;
    memset(folding->search.label, 0xff, count * sizeof(uint32_t));
    memset(folding->members, 0, (kept + 1) * sizeof(uint32_t));
    folding->search.count = 0;
    folding->kept = kept;
    for (uint32_t rank = 0; rank < kept; rank++)
        search_reach(&folding->search, folding->ranked[rank].index, rank);
    search_spread(&folding->search, folding->ways, 1, NO_INDEX);
    search_spread(&folding->search, folding->ways, 2, NO_INDEX);
    for (uint32_t rank = kept; rank < count; rank++)
        drawn += folding->members[group_of(folding, folding->ranked[rank].index)]++ == 0;
    return drawn;
}

static void keep_what_fits(struct folding *folding) {
    uint32_t fitting = 0, too_many = folding->rule.max_nodes;
    while (too_many - fitting > 1) {
        uint32_t middle = fitting + (too_many - fitting) / 2;
        if (try_keeping(folding, middle) <= folding->rule.max_nodes)
            fitting = middle;
        else
            too_many = middle;
    }
    try_keeping(folding, fitting);
}

struct fold {
    struct graph_node node;
    uint32_t count, drawn_as;
    const char *names, *tooltip;
};

static uint32_t common_cluster(const struct graph *graph, uint32_t a, uint32_t b) {
    while (a != b) {
        uint32_t *inner = a > b ? &a : &b;
        *inner = graph->clusters.items[*inner].parent;
    }
    return a;
}

static void add_member(const struct graph *graph, struct fold *fold,
                       const struct graph_node *member) {
    struct graph_node *node = &fold->node;
    const char *title = member->title ? member->title : "";
    if (fold->count++ == 0) {
        *node = (struct graph_node){.kind = NODE_FOLD,
                                    .link = member->link,
                                    .cluster = member->cluster,
                                    .importance = member->importance};
        fold->names = fold->tooltip = title;
        fold->drawn_as = NO_INDEX;
    } else if (fold->count <= NAMED_IN_TOOLTIP) {
        fold->tooltip = arena_format(graph->arena, "%s\n%s", fold->tooltip, title);
        if (fold->count <= NAMED_IN_LABEL)
            fold->names = fold->tooltip;
    }
    node->cluster = common_cluster(graph, node->cluster, member->cluster);
    node->amount += member->amount;
    node->heat = fmaxf(node->heat, member->heat);
    node->mark = member->mark > node->mark ? member->mark : node->mark;
    if (node->exec <= EXEC_CP)
        node->exec = member->exec;
}

static struct graph_node finish_fold(const struct folding *folding, struct fold *fold) {
    struct arena *arena = folding->graph->arena;
    const struct fold_rule *rule = &folding->rule;
    struct graph_node node = fold->node;
    node.title = arena_format(arena, "%s %s%ss", format_count(fold->count).text,
                              folding->kept ? "more " : "", rule->noun ? rule->noun : "node");
    node.detail =
        arena_format(arena, "%s%s", fold->names, fold->count > NAMED_IN_LABEL ? ", …" : "");
    if (rule->describe_amount)
        node.detail =
            arena_format(arena, "%s\n%s", rule->describe_amount(node.amount).text, node.detail);
    node.tooltip =
        arena_format(arena, "%s%s", fold->tooltip, fold->count > NAMED_IN_TOOLTIP ? "\n…" : "");
    return node;
}

static struct graph *draw_folded(struct arena *scratch, const struct folding *folding) {
    const struct graph *graph = folding->graph;
    struct fold *folds = NEW_ARRAY(scratch, struct fold, folding->kept + 1);
    bool *is_folded = NEW_ARRAY(scratch, bool, graph->nodes.count);
    for (uint32_t rank = folding->kept; rank < graph->nodes.count; rank++) {
        uint32_t node = folding->ranked[rank].index, group = group_of(folding, node);
        is_folded[node] = folding->members[group] > 1; /* a fold of one would save nothing */
        add_member(graph, &folds[group], &graph->nodes.items[node]);
    }
    struct graph *folded = empty_like(graph->arena, graph);
    uint32_t *image = NEW_ARRAY(scratch, uint32_t, graph->nodes.count);
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        struct fold *fold = &folds[group_of(folding, node)];
        if (is_folded[node] && fold->drawn_as == NO_INDEX)
            fold->drawn_as = graph_add_node(folded, finish_fold(folding, fold));
        image[node] =
            is_folded[node] ? fold->drawn_as : graph_add_node(folded, graph->nodes.items[node]);
    }
    copy_edges(folded, graph, image);
    return folded;
}

struct graph *graph_fold(struct graph *graph, struct fold_rule rule) {
    uint32_t count = graph->nodes.count;
    if (!rule.max_nodes || count <= rule.max_nodes)
        return graph;
    struct arena *scratch = arena_child(graph->arena);
    struct folding folding = {
        .graph = graph,
        .rule = rule,
        .ranked = NEW_ARRAY(scratch, struct ranked, count),
        .ways = {adjacency_of(scratch, graph, count, FORWARD),
                 adjacency_of(scratch, graph, count, BACKWARD)},
        .search = search_create(scratch, count),
        .members = NEW_ARRAY(scratch, uint32_t, rule.max_nodes + 1),
    };
    for (uint32_t node = 0; node < count; node++) {
        double importance = graph->nodes.items[node].importance;
        folding.ranked[node] = (struct ranked){isnan(importance) ? 0 : importance, node};
    }
    sort_items(folding.ranked, count, sizeof *folding.ranked, heaviest_first);
    keep_what_fits(&folding);
    struct graph *folded = draw_folded(scratch, &folding);
    arena_destroy(scratch);
    graph_merge_edges(folded);
    graph_limit_edges(folded, 2 * rule.max_nodes);
    return folded;
}
