#include "view/picture/plan_drawing.h"

#include "ir/script_info.h"

#include "view/picture/plan_edges.h"
#include "view/picture/plan_emphasis.h"

static struct ports add_node(struct drawer *drawer, struct graph_node node, struct leaf leaf,
                             struct load load, uint32_t cluster) {
    node.cluster = cluster;
    struct port port = {graph_add_node(drawer->graph, node), NO_CLUSTER, 1};
    leaf.source = port.node;
    VEC_PUSH(drawer->scratch, drawer->leaves, leaf);
    VEC_PUSH(drawer->scratch, drawer->loads, load);
    return (struct ports){port, {port}, 1};
}

static struct ports draw_closed(struct drawer *drawer, const struct piece *pieces, uint32_t count,
                                uint32_t cluster) {
    const struct plan *plan = drawer->weights->model->plan;
    struct leaf leaf = {.range = piece_operations(plan, pieces),
                        .function = pieces->kind == PIECE_FUNCTION ? pieces->index : NO_INDEX,
                        .is_operation = pieces->kind == PIECE_OPERATION && count == 1};
    struct load load = {0};
    for (const struct piece *piece = pieces; piece < pieces + count; piece++) {
        load_add(&load, &piece->load);
        if (piece->kind != PIECE_REMOVED)
            leaf.range.end = piece_operations(plan, piece).end;
    }
    if (pieces->kind == PIECE_REMOVED) /* no operation, but in order for node_of() */
        leaf.range.first = leaf.range.end =
            drawer->leaves.count ? VEC_LAST(drawer->leaves).range.end : 0;
    struct graph_node node = label_pieces(&drawer->labeller, pieces, count);
    node.holds = stretch_of_pieces(plan, pieces, count);
    return add_node(drawer, node, leaf, load, cluster);
}

static void connect_control(struct drawer *drawer, const struct ports *from, struct port to,
                            enum edge_kind kind) {
    for (unsigned at = 0; at < from->exit_count && drawer->edges == EDGES_OF_CONTROL; at++)
        graph_add_edge(drawer->graph, (struct graph_edge){.from = from->exits[at].node,
                                                          .to = to.node,
                                                          .kind = kind,
                                                          .from_cluster = from->exits[at].cluster,
                                                          .to_cluster = to.cluster});
}

static struct port lowest_exit(const struct ports *ports) {
    struct port lowest = ports->exits[0];
    for (unsigned at = 1; at < ports->exit_count; at++)
        if (ports->exits[at].height > lowest.height)
            lowest = ports->exits[at];
    return lowest;
}

/* Arrows stop at the cluster's border, and one leaves it: from the lowest node, so that what
 * follows is laid out below. */
static struct ports enclosed(struct ports inner, uint32_t cluster) {
    if (inner.exit_count) {
        inner.exits[0] = lowest_exit(&inner);
        inner.exit_count = 1;
        inner.entry.cluster = inner.exits[0].cluster = cluster;
    }
    return inner;
}

static struct ports followed_by(struct drawer *drawer, struct ports before, struct ports after) {
    if (!before.exit_count || !after.exit_count)
        return before.exit_count ? before : after;
    connect_control(drawer, &before, after.entry, EDGE_CONTROL);
    for (unsigned at = 0; at < after.exit_count; at++)
        after.exits[at].height += lowest_exit(&before).height;
    after.entry = before.entry;
    return after;
}

static struct ports draw_piece(struct drawer *drawer, const struct piece *piece, uint32_t cluster);

static struct ports draw_sequence(struct drawer *drawer, uint32_t first, uint32_t end,
                                  uint32_t cluster) {
    struct ports sequence = {0};
    for (uint32_t at = first, next; at < end; at = next) {
        const struct piece *piece = &drawer->pieces[at];
        for (next = at + 1; !piece->exposed && next < end && !drawer->pieces[next].exposed;)
            next++;
        struct ports drawn = piece->exposed ? draw_piece(drawer, piece, cluster)
                                            : draw_closed(drawer, piece, next - at, cluster);
        if (piece->kind == PIECE_BLOCK || piece->kind == PIECE_PREDICATE)
            sequence = followed_by(drawer, sequence, drawn);
        else if (!sequence.exit_count)
            sequence = drawn;
    }
    return sequence;
}

static uint32_t add_cluster(struct drawer *drawer, const struct piece *piece, bool has_predicate,
                            uint32_t parent) {
    struct graph_cluster cluster = label_cluster(&drawer->labeller, piece, has_predicate);
    cluster.parent = parent;
    return graph_add_cluster(drawer->graph, cluster);
}

/* Control passes along the block's longest chain of data. */
static struct ports draw_operations(struct drawer *drawer, const struct piece *piece,
                                    uint32_t parent) {
    uint32_t first = drawer->leaves.count, last = first;
    uint32_t cluster = add_cluster(drawer, piece, false, parent);
    struct graph_cluster frame = drawer->graph->clusters.items[cluster];
    if (piece->end_child - piece->first_child == 1 && !frame.mark) {
        /* A frame around one node is clutter. */
        struct ports alone = draw_sequence(drawer, piece->first_child, piece->end_child, parent);
        struct graph_node *node = &drawer->graph->nodes.items[first];
        const struct plan *plan = drawer->weights->model->plan;
        if (plan->blocks.items[piece->index].last_line &&
            !script_link_at(plan, plan->blocks.items[piece->index].line))
            node->detail =
                arena_format(drawer->graph->arena, "%s%s%s", node->detail ? node->detail : "",
                             node->detail ? "\n" : "", frame.title);
        return alone;
    }
    draw_sequence(drawer, piece->first_child, piece->end_child, cluster);
    if (drawer->edges == EDGES_OF_CONTROL)
        connect_data(drawer, first);
    for (uint32_t node = first; node < drawer->leaves.count; node++)
        if (drawer->leaves.items[node].depth >= drawer->leaves.items[last].depth)
            last = node;
    const struct leaf *leaf = &drawer->leaves.items[last];
    return (struct ports){{leaf->source, cluster, 1}, {{last, cluster, leaf->depth + 1}}, 1};
}

static struct ports draw_branch(struct drawer *drawer, const struct piece *piece, uint32_t parent) {
    uint32_t first = piece->first_child, end = piece->end_child;
    const struct piece *predicate = &drawer->pieces[first], *otherwise = &drawer->pieces[end - 1];
    bool has_else = otherwise->kind == PIECE_ELSE;
    bool decides = predicate->kind == PIECE_PREDICATE && drawer->edges == EDGES_OF_CONTROL;
    struct ports head = decides ? draw_closed(drawer, predicate, 1, parent) : (struct ports){0};
    uint32_t cluster = add_cluster(drawer, piece, decides, parent);
    struct ports arms[2] = {
        enclosed(draw_sequence(drawer, first + decides, end - has_else, cluster), cluster)};
    if (has_else) {
        cluster = add_cluster(drawer, otherwise, decides, parent);
        arms[1] = enclosed(
            draw_sequence(drawer, otherwise->first_child, otherwise->end_child, cluster), cluster);
    }
    if (!decides)
        return arms[!arms[0].exit_count];
    struct ports branch = {.entry = head.entry};
    for (unsigned arm = 0; arm < 2; arm++)
        if (arms[arm].exit_count)
            branch.exits[branch.exit_count++] = followed_by(drawer, head, arms[arm]).exits[0];
    if (branch.exit_count < 2)
        branch.exits[branch.exit_count++] = head.entry;
    return branch;
}

static struct ports draw_piece(struct drawer *drawer, const struct piece *piece, uint32_t cluster) {
    if (!piece_shows_inside(drawer->pieces, piece))
        return draw_closed(drawer, piece, 1, cluster);
    if (piece->kind == PIECE_BLOCKS)
        return draw_sequence(drawer, piece->first_child, piece->end_child, cluster);
    const struct block *block = piece->kind == PIECE_FUNCTION
                                    ? NULL
                                    : &drawer->weights->model->plan->blocks.items[piece->index];
    if (piece->kind == PIECE_PREDICATE ||
        (block && (block->kind == BLOCK_GENERIC || block->kind == BLOCK_PREDICATE)))
        return draw_operations(drawer, piece, cluster);
    if (block && block->kind == BLOCK_IF)
        return draw_branch(drawer, piece, cluster);
    /* A frame around the whole picture would say nothing. */
    bool is_alone = !block && drawer->pieces->end_child == 2 &&
                    piece->index == drawer->weights->model->plan->main;
    uint32_t inner = is_alone ? cluster : add_cluster(drawer, piece, false, cluster);
    struct ports body = draw_sequence(drawer, piece->first_child, piece->end_child, inner);
    if (block && block_is_loop(block) && drawer->request->with_every_if && body.exit_count &&
        body.exits[0].node != body.entry.node)
        connect_control(drawer, &body, body.entry, EDGE_REPEAT);
    return enclosed(body, inner);
}

static void remember_ports(struct drawer *drawer, uint32_t function, struct ports ports) {
    map_put(&drawer->entries, function, drawer->ports.count);
    VEC_PUSH(drawer->scratch, drawer->ports, ports);
}

static void draw_root(struct drawer *drawer, const struct piece *piece) {
    uint32_t first = drawer->leaves.count;
    drawer->function = piece->kind == PIECE_FUNCTION
                           ? piece->index
                           : drawer->weights->model->plan->blocks.items[piece->index].function;
    struct ports ports = draw_piece(drawer, piece, NO_CLUSTER);
    if (drawer->edges == EDGES_OF_DATA && drawer->leaves.count > first + 1)
        connect_data(drawer, first);
    ports.entry.node = drawer->edges == EDGES_OF_DATA ? first : ports.entry.node;
    if (piece->kind == PIECE_FUNCTION)
        remember_ports(drawer, piece->index, ports);
}

static void draw_roots(struct drawer *drawer) {
    index_vec hidden = {0};
    struct load load = {0};
    const struct piece *root = drawer->pieces;
    for (const struct piece *piece = root + 1; piece < root + root->end_child; piece++) {
        if (piece->exposed || piece->kind != PIECE_FUNCTION) {
            draw_root(drawer, piece);
        } else {
            VEC_PUSH(drawer->scratch, hidden, piece->index);
            load_add(&load, &piece->load);
        }
    }
    if (!hidden.count)
        return;
    struct graph_node node =
        hidden.count == 1 ? label_function(&drawer->labeller, hidden.items[0])
                          : label_functions(&drawer->labeller, hidden, drawer->leaves.count > 0);
    struct ports ports =
        add_node(drawer, node, (struct leaf){.function = NO_INDEX}, load, NO_CLUSTER);
    drawer->rest = hidden.count > 1 ? ports.entry.node : NO_INDEX;
    VEC_EACH (function, hidden)
        remember_ports(drawer, *function, ports);
}

void draw_outline(struct graph *graph, const struct plan_weights *weights,
                  const struct outline_request *request, const struct outline *outline,
                  enum plan_edges edges) {
    struct arena *scratch = arena_child(graph->arena);
    struct drawer drawer = {.graph = graph,
                            .scratch = scratch,
                            .weights = weights,
                            .request = request,
                            .pieces = outline->pieces.items,
                            .edges = edges,
                            .labeller = {graph->arena, weights, request->all},
                            .entries = {.arena = scratch},
                            .rest = NO_INDEX,
                            .last_into_rest = NO_INDEX};
    graph->weights_are_bytes = true;
    draw_roots(&drawer);
    if (request->few_edges)
        thin_data_edges(&drawer);
    tell_data_sizes(&drawer);
    connect_calls(&drawer);
    graph_merge_edges(graph);
    emphasize(&drawer.labeller, graph, drawer.loads.items);
    if (request->max_nodes)
        graph_limit_edges(graph, 2 * request->max_nodes);
    arena_destroy(scratch);
}
