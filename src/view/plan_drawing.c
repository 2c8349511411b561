#include "view/plan_drawing.h"

#include <math.h>

#include "analysis/dataflow.h"

/* More edges than this into one folded node say nothing. */
enum { EDGES_INTO_FOLD = 3, MAX_EXITS = 3 };

/* Where an edge meets a drawn piece. `height` counts the nodes on the longest way to it. */
struct port {
    uint32_t node, cluster, height;
};

/* How control enters and leaves a drawn piece. One without nodes has no exits. */
struct ports {
    struct port entry, exits[MAX_EXITS];
    unsigned exit_count;
};

/* What a node stands for. */
struct leaf {
    struct op_range range;
    uint32_t function; /* if it is a closed one, else NO_INDEX */
    bool is_operation;
    uint32_t depth, source; /* the longest chain of data to it, and where that starts */
};

struct drawer {
    struct graph *graph;
    struct arena *scratch;
    const struct plan_weights *weights;
    const struct outline_request *request;
    const struct piece *pieces;
    enum plan_edges edges;
    struct labeller labeller;
    VEC(struct leaf) leaves; /* indexed as the nodes */
    VEC(struct load) loads;  /* the same */
    struct map entries;      /* from a function to its index in `ports` */
    VEC(struct ports) ports;
    struct dataflow *flow; /* of the function being drawn, once it is needed */
    uint32_t function;
    uint32_t rest; /* the node for the functions without their own, or NO_INDEX */
    uint32_t edges_into_rest, last_into_rest;
};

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
    const struct plan *plan = drawer->weights->plan;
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
    return add_node(drawer, label_pieces(&drawer->labeller, pieces, count), leaf, load, cluster);
}

/* Among the nodes from `first` on, which are in the order of their operations. */
static uint32_t node_of(const struct drawer *drawer, uint32_t first, uint32_t op) {
    if (op == NO_INDEX || !operation_is_drawn(drawer->weights, op, drawer->request->all))
        return NO_INDEX;
    uint32_t low = first, high = drawer->leaves.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (drawer->leaves.items[middle].range.end <= op)
            low = middle + 1;
        else
            high = middle;
    }
    return low < drawer->leaves.count && drawer->leaves.items[low].range.first <= op ? low
                                                                                     : NO_INDEX;
}

static bool holds_data(const struct plan *plan, const struct operation *op) {
    enum op_class op_class = op_class_of(op);
    return op->exec != EXEC_NONE && !op_is_bookkeeping(op) && op_class != OP_METADATA &&
           op_class != OP_READ && op_class != OP_LIST && op_callee(plan, op) == NO_INDEX &&
           !(op_class == OP_CALL && op_hop(plan, op));
}

static struct graph_edge data_edge(const struct drawer *drawer, struct origin origin,
                                   uint32_t reader) {
    const struct plan *plan = drawer->weights->plan;
    const struct operation *from = &plan->ops.items[origin.op], *to = &plan->ops.items[reader];
    double bytes = op_output_bytes(plan, from);
    struct graph_edge edge = {.kind = origin.carried ? EDGE_REPEAT : EDGE_DATA,
                              .weight = bytes < 0 ? 1 : bytes};
    const char *name = plan_text(plan, origin.variable);
    if (*name && from->block != to->block && !name_is_generated(name))
        edge.tooltip = name;
    if (!origin.carried && !op_yields_scalar(plan, from) && holds_data(plan, from) &&
        holds_data(plan, to) && op_is_distributed(from) != op_is_distributed(to)) {
        edge.kind = EDGE_TRANSFER;
        edge.tooltip = arena_format(drawer->graph->arena, "%s to %s",
                                    bytes < 0 ? "size unknown," : format_bytes(bytes).text,
                                    op_is_distributed(to) ? "cluster" : "driver");
        edge.label = bytes >= MEGABYTE ? edge.tooltip : NULL;
    }
    return edge;
}

static int heaviest_edge_first(const void *left, const void *right) {
    const struct graph_edge *a = left, *b = right;
    if ((a->kind == EDGE_REPEAT) != (b->kind == EDGE_REPEAT))
        return a->kind == EDGE_REPEAT ? 1 : -1;
    return a->weight != b->weight ? ORDER(b->weight, a->weight) : ORDER(b->from, a->from);
}

/* `ways_in` maps a node to the edge from it, among those into `node`. */
static void add_data_edge(struct drawer *drawer, struct map *ways_in, uint32_t from, uint32_t node,
                          struct graph_edge edge) {
    if (from == NO_INDEX || from == node)
        return;
    edge.from = from;
    edge.to = node;
    uint32_t known = map_get(ways_in, from);
    if (known == NO_INDEX) {
        map_put(ways_in, from, drawer->graph->edges.count);
        graph_add_edge(drawer->graph, edge);
    } else if (heaviest_edge_first(&edge, &drawer->graph->edges.items[known]) < 0) {
        drawer->graph->edges.items[known] = edge;
    }
    struct leaf *leaves = drawer->leaves.items;
    if (!(edge.kind == EDGE_REPEAT) && leaves[from].depth >= leaves[node].depth) {
        leaves[node].depth = leaves[from].depth + 1;
        leaves[node].source = leaves[from].source;
    }
}

static void connect_input(struct drawer *drawer, struct map *ways_in, uint32_t first, uint32_t node,
                          uint32_t reader, const struct operand *input) {
    const struct plan *plan = drawer->weights->plan;
    bool all = drawer->request->all;
    uint32_t source = all ? input->source : operand_origin(plan, input);
    if (node_of(drawer, first, source) != NO_INDEX) {
        add_data_edge(drawer, ways_in, node_of(drawer, first, source), node,
                      data_edge(drawer, (struct origin){.op = source}, reader));
        return;
    }
    if (drawer->edges != EDGES_OF_DATA || op_class_of(&plan->ops.items[reader]) == OP_FREE)
        return;
    if (!drawer->flow)
        drawer->flow = dataflow_of(drawer->scratch, plan, drawer->function);
    origin_vec origins = dataflow_origins(drawer->flow, input);
    VEC_EACH (origin, origins) {
        uint32_t from = node_of(drawer, first, all ? origin->setter : origin->op);
        if (from != NO_INDEX && from != node && origin->op != NO_INDEX)
            add_data_edge(drawer, ways_in, from, node, data_edge(drawer, *origin, reader));
    }
}

/* The data flow among the nodes from `first` on. */
static void connect_data(struct drawer *drawer, uint32_t first) {
    const struct plan *plan = drawer->weights->plan;
    struct graph *graph = drawer->graph;
    struct map ways_in = {.arena = drawer->scratch};
    for (uint32_t node = first; node < drawer->leaves.count; node++) {
        struct leaf leaf = drawer->leaves.items[node];
        uint32_t first_edge = graph->edges.count;
        map_clear(&ways_in);
        for (uint32_t op = leaf.range.first; op < leaf.range.end; op++)
            if (operation_is_drawn(drawer->weights, op, drawer->request->all))
                EACH_OPERAND (operand, plan, &plan->ops.items[op])
                    if (operand->role == ROLE_INPUT)
                        connect_input(drawer, &ways_in, first, node, op, operand);
        uint32_t count = graph->edges.count - first_edge;
        if (!leaf.is_operation && count > EDGES_INTO_FOLD) {
            sort_items(graph->edges.items + first_edge, count, sizeof(struct graph_edge),
                       heaviest_edge_first);
            graph->edges.count = first_edge + EDGES_INTO_FOLD;
            graph->omitted_edges += count - EDGES_INTO_FOLD;
        }
    }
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
        if (drawer->weights->plan->blocks.items[piece->index].last_line)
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

static bool shows_its_inside(const struct drawer *drawer, const struct piece *piece) {
    for (uint32_t child = piece->first_child; piece->open && child < piece->end_child; child++)
        if (drawer->pieces[child].exposed)
            return true;
    return false;
}

static struct ports draw_piece(struct drawer *drawer, const struct piece *piece, uint32_t cluster) {
    if (!shows_its_inside(drawer, piece))
        return draw_closed(drawer, piece, 1, cluster);
    const struct block *block =
        piece->kind == PIECE_FUNCTION ? NULL : &drawer->weights->plan->blocks.items[piece->index];
    if (piece->kind == PIECE_PREDICATE ||
        (block && (block->kind == BLOCK_GENERIC || block->kind == BLOCK_PREDICATE)))
        return draw_operations(drawer, piece, cluster);
    if (block && block->kind == BLOCK_IF)
        return draw_branch(drawer, piece, cluster);
    /* A frame around the whole picture would say nothing. */
    bool is_alone =
        !block && drawer->pieces->end_child == 2 && piece->index == drawer->weights->plan->main;
    uint32_t inner = is_alone ? cluster : add_cluster(drawer, piece, false, cluster);
    struct ports body = draw_sequence(drawer, piece->first_child, piece->end_child, inner);
    if (block && block_is_loop(block) && drawer->request->with_every_if && body.exit_count)
        connect_control(drawer, &body, body.entry, EDGE_REPEAT);
    return enclosed(body, inner);
}

static void remember_ports(struct drawer *drawer, uint32_t function, struct ports ports) {
    map_put(&drawer->entries, function, drawer->ports.count);
    VEC_PUSH(drawer->scratch, drawer->ports, ports);
}

static void draw_root(struct drawer *drawer, const struct piece *piece) {
    uint32_t first = drawer->leaves.count;
    drawer->flow = NULL;
    drawer->function = piece->kind == PIECE_FUNCTION
                           ? piece->index
                           : drawer->weights->plan->blocks.items[piece->index].function;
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

static void connect_call(struct drawer *drawer, struct port from, const struct call_edge *call,
                         bool in_loop) {
    uint32_t known = map_get(&drawer->entries, call->callee);
    if (known == NO_INDEX)
        return;
    struct port to = drawer->ports.items[known].entry;
    if (to.node == drawer->rest) {
        /* Nearly everything calls into the rest: a few arrows say as much as all. */
        if (from.node == drawer->last_into_rest)
            return;
        drawer->last_into_rest = from.node;
        if (drawer->edges_into_rest++ >= EDGES_INTO_FOLD) {
            drawer->graph->omitted_edges++;
            return;
        }
    }
    struct graph_edge edge = call_edge_between(from.node, to.node, in_loop, call->on_cycle);
    edge.from_cluster = from.cluster;
    edge.to_cluster = to.cluster;
    edge.weight = in_loop; /* of two calls that merge, the one in a loop speaks */
    graph_add_edge(drawer->graph, edge);
}

static void connect_call_sites(struct drawer *drawer, const struct map *known_calls,
                               uint32_t node) {
    const struct plan *plan = drawer->weights->plan;
    struct op_range range = drawer->leaves.items[node].range;
    for (uint32_t at = range.first; at < range.end; at++) {
        if (!operation_is_drawn(drawer->weights, at, false))
            continue;
        const struct block *block = &plan->blocks.items[plan->ops.items[at].block];
        EACH_OPERAND (operand, plan, &plan->ops.items[at]) {
            uint32_t call = operand->role == ROLE_CALLEE
                                ? map_get(known_calls, map_pair(block->function, operand->source))
                                : NO_INDEX;
            if (call != NO_INDEX)
                connect_call(drawer, (struct port){node, NO_CLUSTER, 0},
                             &drawer->weights->calls->edges.items[call], block->loop_depth > 0);
        }
    }
}

/* From the node that holds each call; from the whole caller where the dump does not tell which. */
static void connect_calls(struct drawer *drawer) {
    const struct call_graph *calls = drawer->weights->calls;
    const struct piece *root = drawer->pieces;
    struct map known_calls = {.arena = drawer->scratch};
    for (const struct piece *piece = root + 1; piece < root + root->end_child; piece++) {
        if (piece->kind != PIECE_FUNCTION || piece->sealed)
            continue;
        struct port from = drawer->ports.items[map_get(&drawer->entries, piece->index)].entry;
        const struct call_node *caller = &calls->nodes[piece->index];
        bool is_open = shows_its_inside(drawer, piece);
        for (uint32_t at = caller->first_edge; at < caller->end_edge; at++) {
            const struct call_edge *call = &calls->edges.items[at];
            if (is_open && call->sites)
                map_put(&known_calls, map_pair(call->caller, call->callee), at);
            else if (piece->exposed)
                connect_call(drawer, from, call, call->loop_depth > 0);
        }
    }
    for (uint32_t node = 0; node < drawer->leaves.count; node++)
        if (drawer->leaves.items[node].function == NO_INDEX)
            connect_call_sites(drawer, &known_calls, node);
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
    bool *is_labelled = NEW_ARRAY(scratch, bool, graph->nodes.count);
    VEC_EACH (edge, graph->edges) {
        if (edge->weight >= MEGABYTE)
            graph->weight_meaning = "data size";
        /* One value that moves is told once, however many read it. */
        if (is_labelled[edge->from] && drawer.leaves.items[edge->from].is_operation)
            edge->label = NULL;
        is_labelled[edge->from] |= edge->label != NULL;
    }
    connect_calls(&drawer);
    graph_merge_edges(graph);
    emphasize(&drawer.labeller, graph, drawer.loads.items);
    if (request->max_nodes)
        graph_limit_edges(graph, 2 * request->max_nodes);
    arena_destroy(scratch);
}
