/* Smaller graphs from large ones: focusing, dropping edges, and folding to a budget. */
#include "view/graph.h"

enum { NAMED_IN_LABEL = 2, NAMED_IN_TOOLTIP = 30 };

enum direction { FORWARD, BACKWARD };

/* A breadth-first search in which each node takes the label of the start that reaches it first. */
struct search {
    const struct graph_edge *edges;
    uint32_t *first[2], *next[2]; /* each node's edges in each direction, as a linked list */
    uint32_t *label;              /* NO_INDEX until reached */
    uint32_t *queue, count;
};

static struct search search_create(struct arena *arena, const struct graph *graph, uint32_t nodes) {
    struct search search = {graph->edges.items, .label = arena_indices(arena, nodes),
                            .queue = arena_indices(arena, nodes)};
    for (enum direction way = FORWARD; way <= BACKWARD; way++) {
        search.first[way] = arena_indices(arena, nodes);
        search.next[way] = arena_indices(arena, graph->edges.count);
        for (uint32_t at = graph->edges.count; at-- > 0;) {
            uint32_t start = way == FORWARD ? search.edges[at].from : search.edges[at].to;
            search.next[way][at] = search.first[way][start];
            search.first[way][start] = at;
        }
    }
    return search;
}

static void search_restart(struct search *search) {
    while (search->count)
        search->label[search->queue[--search->count]] = NO_INDEX;
}

static void search_reach(struct search *search, uint32_t node, uint32_t label) {
    if (search->label[node] != NO_INDEX)
        return;
    search->label[node] = label;
    search->queue[search->count++] = node;
}

static void search_step(struct search *search, uint32_t node, enum direction way) {
    for (uint32_t at = search->first[way][node]; at != NO_INDEX; at = search->next[way][at])
        search_reach(search, way == FORWARD ? search->edges[at].to : search->edges[at].from,
                     search->label[node]);
}

bool *graph_reach(struct arena *arena, const struct graph *graph, uint32_t node_count,
                  const uint32_t *seeds, uint32_t seed_count, uint32_t depth) {
    bool *reached = NEW_ARRAY(arena, bool, node_count);
    struct search search = search_create(arena, graph, node_count);
    for (enum direction way = FORWARD; way <= BACKWARD; way++) {
        for (uint32_t at = 0; at < seed_count; at++)
            search_reach(&search, seeds[at], 0);
        for (uint32_t at = 0, steps = 0; at < search.count && steps < depth; steps++)
            for (uint32_t end = search.count; at < end; at++)
                search_step(&search, search.queue[at], way);
        for (uint32_t at = 0; at < search.count; at++)
            reached[search.queue[at]] = true;
        search_restart(&search);
    }
    return reached;
}

static struct graph *copy_without_nodes(const struct graph *graph) {
    struct graph *copy = graph_copy(graph->arena, graph);
    memset(&copy->nodes, 0, sizeof copy->nodes);
    return copy;
}

/* `image` gives each old node's new one, or NO_INDEX. */
static void move_edges(struct graph *graph, const uint32_t *image) {
    uint32_t kept = 0;
    VEC_EACH (edge, graph->edges) {
        edge->from = image[edge->from];
        edge->to = image[edge->to];
        if (edge->from != NO_INDEX && edge->to != NO_INDEX &&
            (edge->from != edge->to || graph->nodes.items[edge->from].kind != NODE_FOLD))
            graph->edges.items[kept++] = *edge;
    }
    graph->edges.count = kept;
}

struct graph *graph_focus(struct graph *graph, const uint32_t *seeds, uint32_t seed_count,
                          uint32_t depth) {
    uint32_t count = graph->nodes.count, *image = arena_indices(graph->arena, count);
    const bool *reached = graph_reach(graph->arena, graph, count, seeds, seed_count, depth);
    struct graph *focused = copy_without_nodes(graph);
    for (uint32_t node = 0; node < count; node++)
        if (reached[node])
            image[node] = graph_add_node(focused, graph->nodes.items[node]);
    for (uint32_t at = 0; at < seed_count; at++) {
        struct graph_node *seed = &focused->nodes.items[image[seeds[at]]];
        seed->mark = seed->mark > MARK_FOCUS ? seed->mark : MARK_FOCUS;
        seed->importance = INFINITY;
    }
    move_edges(focused, image);
    return focused;
}

void graph_limit_edges(struct graph *graph, uint32_t limit) {
    enum { HOLDS_A_NODE = 1, STANDS_OUT = 2 };
    uint32_t count = graph->edges.count, kept = 0;
    if (count <= limit)
        return;
    struct graph_edge *edges = graph->edges.items;
    struct ranked *ranked = NEW_ARRAY(graph->arena, struct ranked, count);
    for (uint32_t at = 0; at < count; at++)
        ranked[at] = (struct ranked){isnan(edges[at].weight) ? 0 : edges[at].weight, at};
    sort_items(ranked, count, sizeof *ranked, heaviest_first);
    uint32_t *way_in = arena_indices(graph->arena, graph->nodes.count);
    uint32_t *way_out = arena_indices(graph->arena, graph->nodes.count);
    for (uint32_t rank = count; rank-- > 0;) {
        const struct graph_edge *edge = &edges[ranked[rank].index];
        if (edge->from != edge->to && edge->kind != EDGE_REPEAT)
            way_in[edge->to] = way_out[edge->from] = rank;
    }
    bool *is_kept = NEW_ARRAY(graph->arena, bool, count);
    for (int need = STANDS_OUT + HOLDS_A_NODE; need >= 0; need--) {
        for (uint32_t rank = 0; rank < count; rank++) {
            const struct graph_edge *edge = &edges[ranked[rank].index];
            bool holds = way_in[edge->to] == rank ||
                         (way_out[edge->from] == rank && way_in[edge->from] == NO_INDEX);
            if (need == STANDS_OUT * (edge->hot || edge->mark) + HOLDS_A_NODE * holds)
                is_kept[ranked[rank].index] = kept++ < limit;
        }
    }
    graph->edges.count = 0;
    for (uint32_t at = 0; at < count; at++)
        if (is_kept[at])
            edges[graph->edges.count++] = edges[at];
    graph->omitted_edges += count - limit;
}

const struct graph *graph_for_layout(struct arena *arena, const struct graph *graph) {
    enum { ALWAYS_QUICK = 200 };
    uint32_t limit = 2 * graph->nodes.count > ALWAYS_QUICK ? 2 * graph->nodes.count : ALWAYS_QUICK;
    if (graph->edges.count <= limit)
        return graph;
    struct graph *copy = graph_copy(arena, graph);
    graph_limit_edges(copy, limit);
    copy->omitted_edges = graph->omitted_edges; /* the note says more than the legend would */
    graph_note(copy, "Only %s of %s edges are drawn; --dot has all", format_count(limit).text,
               format_count(graph->edges.count).text);
    return copy;
}

/* The other nodes in groups, one for each of the `kept` first and the last for strays. What a kept
 * node leads to goes with it first. Returns how many nodes would be drawn. */
static uint32_t group_nodes(struct arena *arena, struct search *search, ranked_vec ranked,
                            uint32_t kept, index_vec *groups) {
    search_restart(search);
    for (uint32_t rank = 0; rank < kept; rank++)
        search_reach(search, ranked.items[rank].index, rank);
    for (uint32_t at = 0; at < search->count; at++)
        search_step(search, search->queue[at], FORWARD);
    for (uint32_t at = 0; at < search->count; at++) {
        search_step(search, search->queue[at], FORWARD);
        search_step(search, search->queue[at], BACKWARD);
    }
    for (uint32_t group = 0; group <= kept; group++)
        groups[group].count = 0;
    uint32_t drawn = kept;
    VEC_RANGE (node, ranked, kept, ranked.count) {
        index_vec *group = &groups[smaller(search->label[node->index], kept)];
        drawn += !group->count;
        VEC_PUSH(arena, *group, node->index);
    }
    return drawn;
}

static struct graph_node fold_of(const struct graph *graph, index_vec members,
                                 struct fold_rule rule, bool is_all) {
    const struct graph_node *first = &graph->nodes.items[members.items[0]];
    struct graph_node fold = {.kind = NODE_FOLD,
                              .link = first->link,
                              .cluster = first->cluster,
                              .importance = first->importance};
    struct writer *names = writer_to_memory(graph->arena);
    for (uint32_t at = 0; at < members.count; at++) {
        const struct graph_node *member = &graph->nodes.items[members.items[at]];
        const char *name = at == NAMED_IN_TOOLTIP ? "…" : member->title ? member->title : "";
        if (at <= NAMED_IN_TOOLTIP)
            write_format(names, "%s%s", at ? "\n" : "", name);
        if (at + 1 == NAMED_IN_LABEL)
            fold.detail = arena_format(graph->arena, "%s%s", writer_text(names),
                                       members.count > NAMED_IN_LABEL ? ", …" : "");
        while (!graph_encloses(graph, fold.cluster, members.items[at]))
            fold.cluster = graph->clusters.items[fold.cluster].parent;
        fold.amount += member->amount;
        fold.heat = fmaxf(fold.heat, member->heat);
        fold.mark = member->mark > fold.mark ? member->mark : fold.mark;
        fold.exec = fold.exec > EXEC_CP ? fold.exec : member->exec;
    }
    fold.title = arena_format(graph->arena, "%s %s%ss", format_count(members.count).text,
                              is_all ? "" : "more ", rule.noun ? rule.noun : "node");
    if (rule.describe_amount)
        fold.detail = arena_format(graph->arena, "%s\n%s", rule.describe_amount(fold.amount).text,
                                   fold.detail);
    fold.tooltip = writer_text(names);
    return fold;
}

struct graph *graph_fold(struct graph *graph, struct fold_rule rule) {
    uint32_t count = graph->nodes.count, kept = 0;
    if (!rule.max_nodes || count <= rule.max_nodes)
        return graph;
    struct arena *scratch = arena_child(graph->arena);
    ranked_vec ranked = {0};
    for (uint32_t node = 0; node < count; node++) {
        double importance = graph->nodes.items[node].importance;
        VEC_PUSH(scratch, ranked, (struct ranked){isnan(importance) ? 0 : importance, node});
    }
    VEC_SORT(ranked, heaviest_first);
    struct search search = search_create(scratch, graph, count);
    index_vec *groups = NEW_ARRAY(scratch, index_vec, rule.max_nodes);
    for (uint32_t too_many = rule.max_nodes; too_many - kept > 1;) {
        uint32_t middle = kept + (too_many - kept) / 2;
        if (group_nodes(scratch, &search, ranked, middle, groups) <= rule.max_nodes)
            kept = middle;
        else
            too_many = middle;
    }
    group_nodes(scratch, &search, ranked, kept, groups);

    struct graph *folded = copy_without_nodes(graph);
    uint32_t *image = arena_indices(scratch, count);
    for (uint32_t node = 0; node < count; node++) {
        uint32_t rank = smaller(search.label[node], kept);
        /* A fold of one would save nothing. */
        if (groups[rank].count < 2 || (rank < kept && ranked.items[rank].index == node)) {
            image[node] = graph_add_node(folded, graph->nodes.items[node]);
        } else if (image[node] == NO_INDEX) {
            uint32_t fold = graph_add_node(folded, fold_of(graph, groups[rank], rule, !kept));
            VEC_EACH (member, groups[rank])
                image[*member] = fold;
        }
    }
    move_edges(folded, image);
    arena_destroy(scratch);
    graph_merge_edges(folded);
    graph_limit_edges(folded, 2 * rule.max_nodes);
    return folded;
}
