/* Which drawn nodes pass values to which, what moves between the cluster and the driver, and who
 * calls whom. */
#include "view/picture/picture.h"

/* More edges than this into one folded node say nothing. */
enum { EDGES_INTO_FOLD = 3 };

/* Among the nodes from `first` on, which are in the order of their operations. */
static uint32_t node_of(const struct picture *picture, uint32_t first, uint32_t op) {
    if (op == NO_INDEX || !operation_is_drawn(picture->weights, op, picture->all))
        return NO_INDEX;
    VEC(struct leaf) own = {picture->leaves.items + first, picture->leaves.count - first};
    uint32_t at = VEC_FIRST_FROM(own, ops.end, op + 1);
    return at < own.count && own.items[at].ops.first <= op ? first + at : NO_INDEX;
}

static bool holds_data(const struct plan *plan, const struct operation *op) {
    enum op_class op_class = op_class_of(op);
    return op->exec != EXEC_NONE && !op_is_bookkeeping(op) && op_class != OP_METADATA &&
           op_class != OP_READ && op_class != OP_LIST && op_callee(plan, op) == NO_INDEX &&
           !(op_class == OP_CALL && op_hop(plan, op));
}

/* An operation's shape is that of its first result. Each of the others has its own createvar. */
static double bytes_of_value(struct model *model, uint32_t op, symbol name) {
    const struct plan *plan = model->plan;
    const struct operation *maker = &plan->ops.items[op];
    unsigned results = 0;
    EACH_OPERAND (operand, plan, maker)
        if (operand->role == ROLE_OUTPUT && results++ == 0 && operand->name == name)
            break;
    if (results <= 1)
        return bytes_of(model, op);
    uint32_t first = plan->blocks.items[maker->block].first_op;
    for (uint32_t at = op; at > first && op_class_of(&plan->ops.items[at - 1]) == OP_DECLARE;
         at--) {
        const struct operand *declared = op_operand(plan, &plan->ops.items[at - 1], ROLE_OUTPUT);
        if (declared && declared->name == name)
            return bytes_of(model, at - 1);
    }
    return UNKNOWN;
}

static struct graph_edge data_edge(const struct picture *picture, struct origin origin,
                                   uint32_t reader) {
    struct model *model = picture->model;
    const struct operation *from = &model->plan->ops.items[origin.op],
                           *to = &model->plan->ops.items[reader];
    double bytes = bytes_of_value(model, origin.op, origin.variable);
    struct graph_edge edge = {.kind = origin.carried ? EDGE_REPEAT : EDGE_DATA,
                              .weight = bytes < 0 ? 1 : bytes};
    const char *name = plan_text(model->plan, origin.variable);
    if (*name && from->block != to->block && !name_is_generated(name))
        edge.tooltip = name;
    bool arrives_on_spark = exec_is_distributed(exec_of(model, reader));
    if (!origin.carried && !op_yields_scalar(model->plan, from) && holds_data(model->plan, from) &&
        holds_data(model->plan, to) &&
        exec_is_distributed(exec_of(model, origin.op)) != arrives_on_spark) {
        edge.kind = EDGE_TRANSFER;
        edge.tooltip = arena_format(picture->arena, "%s to %s",
                                    bytes < 0 ? "size unknown," : format_bytes(bytes).text,
                                    arrives_on_spark ? "cluster" : "driver");
        edge.label = bytes >= MEGABYTE ? edge.tooltip : NULL;
    }
    return edge;
}

static int heaviest_edge_first(const void *left, const void *right) {
    const struct graph_edge *a = left, *b = right;
    return FIRST_ORDER(ORDER(a->kind == EDGE_REPEAT, b->kind == EDGE_REPEAT),
                       ORDER(b->weight, a->weight), ORDER(b->from, a->from));
}

/* `ways_in` maps a node to the edge from it, among those into `node`. */
static void add_data_edge(struct picture *picture, struct map *ways_in, uint32_t from,
                          uint32_t node, struct graph_edge edge) {
    edge.from = from;
    edge.to = node;
    uint32_t known = map_get(ways_in, from);
    if (known == NO_INDEX) {
        map_put(ways_in, from, picture->graph->edges.count);
        graph_add_edge(picture->graph, edge);
    } else if (heaviest_edge_first(&edge, &picture->graph->edges.items[known]) < 0) {
        picture->graph->edges.items[known] = edge;
    }
    struct leaf *leaves = picture->leaves.items;
    if (edge.kind != EDGE_REPEAT && leaves[from].depth >= leaves[node].depth) {
        leaves[node].depth = leaves[from].depth + 1;
        leaves[node].source = leaves[from].source;
    }
}

static void connect_input(struct picture *picture, struct map *ways_in, uint32_t first,
                          uint32_t node, uint32_t reader, const struct operand *input) {
    const struct plan *plan = picture->plan;
    struct origin direct = {.op = picture->all ? input->source : operand_origin(plan, input),
                            .variable = input->name};
    uint32_t from = node_of(picture, first, direct.op), function = function_of_op(plan, reader);
    if (from != NO_INDEX && from != node)
        add_data_edge(picture, ways_in, from, node, data_edge(picture, direct, reader));
    if (from != NO_INDEX || picture->request.with_control ||
        op_class_of(&plan->ops.items[reader]) == OP_FREE)
        return;
    struct dataflow **flow = &picture->weights->flows[function];
    if (!*flow)
        *flow = dataflow_of(picture->weights->arena, plan, function);
    origin_vec origins = dataflow_origins(*flow, input);
    VEC_EACH (origin, origins) {
        from = node_of(picture, first, picture->all ? origin->setter : origin->op);
        if (from != NO_INDEX && from != node && origin->op != NO_INDEX)
            add_data_edge(picture, ways_in, from, node, data_edge(picture, *origin, reader));
    }
}

void connect_data(struct picture *picture, uint32_t first) {
    const struct plan *plan = picture->plan;
    struct graph *graph = picture->graph;
    struct map ways_in = {.arena = picture->scratch};
    for (uint32_t node = first; node < picture->leaves.count; node++) {
        struct leaf leaf = picture->leaves.items[node];
        uint32_t first_edge = graph->edges.count;
        map_clear(&ways_in);
        for (uint32_t op = leaf.ops.first; op < leaf.ops.end; op++)
            if (operation_is_drawn(picture->weights, op, picture->all))
                EACH_OPERAND (operand, plan, &plan->ops.items[op])
                    if (operand->role == ROLE_INPUT)
                        connect_input(picture, &ways_in, first, node, op, operand);
        uint32_t count = graph->edges.count - first_edge;
        if (!leaf.is_operation && count > EDGES_INTO_FOLD) {
            sort_items(graph->edges.items + first_edge, count, sizeof(struct graph_edge),
                       heaviest_edge_first);
            graph->edges.count = first_edge + EDGES_INTO_FOLD;
            graph->omitted_edges += count - EDGES_INTO_FOLD;
        }
    }
}

/* Whether the next edge brings the same variable to the same node, from a later place. */
static bool is_overtaken(const struct graph *graph, const struct graph_edge *edge) {
    const struct graph_edge *next = edge + 1;
    return next < graph->edges.items + graph->edges.count && edge->tooltip &&
           next->tooltip == edge->tooltip && next->to == edge->to && next->kind == EDGE_DATA &&
           next->from > edge->from;
}

void thin_data_edges(struct graph *graph) {
    struct map seen = {.arena = arena_child(graph->arena)};
    uint32_t kept = 0;
    VEC_EACH (edge, graph->edges) {
        uint32_t block = graph->nodes.items[edge->to].cluster;
        bool is_minor =
            edge->weight < MEGABYTE &&
            (edge->kind == EDGE_REPEAT ||
             (edge->kind == EDGE_DATA && graph->nodes.items[edge->from].cluster != block));
        uint32_t before = seen.count;
        if (!is_minor || (!is_overtaken(graph, edge) &&
                          map_number(&seen, map_pair(edge->from, block)) == before))
            graph->edges.items[kept++] = *edge;
    }
    graph->omitted_edges += graph->edges.count - kept;
    graph->edges.count = kept;
    arena_destroy(seen.arena);
}

void tell_data_sizes(struct picture *picture) {
    struct graph *graph = picture->graph;
    bool *is_labelled = NEW_ARRAY(picture->scratch, bool, graph->nodes.count);
    VEC_EACH (edge, graph->edges) {
        if (edge->weight >= MEGABYTE)
            graph->weight_meaning = "data size";
        if (is_labelled[edge->from] && picture->leaves.items[edge->from].is_operation)
            edge->label = NULL;
        is_labelled[edge->from] |= edge->label != NULL;
    }
}

struct connector {
    struct picture *picture;
    struct map roots; /* by function */
    uint32_t edges_into_rest, last_into_rest;
};

static void connect_call(struct connector *connector, struct port from,
                         const struct call_edge *call, uint32_t loop_depth) {
    struct picture *picture = connector->picture;
    uint32_t root = map_get(&connector->roots, call->callee);
    if (root == NO_INDEX)
        return;
    struct port to = picture->pieces.items[root].entry;
    if (to.node == picture->rest) {
        /* Nearly everything calls into the rest: a few arrows say as much as all. */
        if (from.node == connector->last_into_rest)
            return;
        connector->last_into_rest = from.node;
        if (connector->edges_into_rest++ >= EDGES_INTO_FOLD) {
            picture->graph->omitted_edges++;
            return;
        }
    }
    /* Of two calls that merge, the one in a loop speaks. */
    graph_add_edge(picture->graph,
                   (struct graph_edge){from.node, to.node, .kind = kind_of_call(call, loop_depth),
                                       .weight = loop_depth > 0, .from_cluster = from.cluster,
                                       .to_cluster = to.cluster});
}

static void connect_call_sites(struct connector *connector, const struct map *known_calls,
                               uint32_t node) {
    const struct picture *picture = connector->picture;
    struct op_range ops = picture->leaves.items[node].ops;
    VEC_RANGE (op, picture->plan->ops, ops.first, ops.end) {
        if (!operation_is_drawn(picture->weights, VEC_INDEX(picture->plan->ops, op), false))
            continue;
        const struct block *block = op_block(picture->plan, op);
        EACH_OPERAND (operand, picture->plan, op) {
            uint32_t call = operand->role == ROLE_CALLEE
                                ? map_get(known_calls, map_pair(block->function, operand->source))
                                : NO_INDEX;
            if (call != NO_INDEX)
                connect_call(connector, (struct port){node},
                             &picture->weights->calls->edges.items[call], block->loop_depth);
        }
    }
}

void connect_calls(struct picture *picture) {
    const struct call_graph *calls = picture->weights->calls;
    struct connector connector = {picture, {picture->scratch}, .last_into_rest = NO_INDEX};
    struct map known_calls = {picture->scratch};
    for (uint32_t root = 0; root < picture->roots; root++)
        map_put(&connector.roots, picture->pieces.items[root].index, root);
    VEC_RANGE (root, picture->pieces, 0, picture->roots) {
        if (root->kind != PIECE_FUNCTION || root->sealed)
            continue;
        const struct call_node *caller = &calls->nodes[root->index];
        VEC_RANGE (call, calls->edges, caller->first_edge, caller->end_edge) {
            if (root->shows_inside && call->sites)
                map_put(&known_calls, map_pair(call->caller, call->callee),
                        VEC_INDEX(calls->edges, call));
            else if (root->exposed)
                connect_call(&connector, root->entry, call, call->loop_depth);
        }
    }
    for (uint32_t node = 0; node < picture->leaves.count; node++)
        connect_call_sites(&connector, &known_calls, node);
}
