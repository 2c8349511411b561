/* Which drawn nodes pass values to which, and what moves between the cluster and the driver. */
#include "model/model.h"
#include "view/picture/plan_edges.h"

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

static struct graph_edge data_edge(const struct drawer *drawer, struct origin origin,
                                   uint32_t reader) {
    struct model *model = drawer->weights->model;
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
        edge.tooltip = arena_format(drawer->graph->arena, "%s to %s",
                                    bytes < 0 ? "size unknown," : format_bytes(bytes).text,
                                    arrives_on_spark ? "cluster" : "driver");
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
    if (edge.kind != EDGE_REPEAT && leaves[from].depth >= leaves[node].depth) {
        leaves[node].depth = leaves[from].depth + 1;
        leaves[node].source = leaves[from].source;
    }
}

static void connect_input(struct drawer *drawer, struct map *ways_in, uint32_t first, uint32_t node,
                          uint32_t reader, const struct operand *input) {
    const struct plan *plan = drawer->weights->model->plan;
    bool all = drawer->request->all;
    uint32_t source = all ? input->source : operand_origin(plan, input);
    if (node_of(drawer, first, source) != NO_INDEX) {
        add_data_edge(
            drawer, ways_in, node_of(drawer, first, source), node,
            data_edge(drawer, (struct origin){.op = source, .variable = input->name}, reader));
        return;
    }
    if (drawer->edges != EDGES_OF_DATA || op_class_of(&plan->ops.items[reader]) == OP_FREE)
        return;
    struct dataflow **flow = &drawer->weights->flows[drawer->function];
    if (!*flow)
        *flow = dataflow_of(drawer->weights->arena, plan, drawer->function);
    origin_vec origins = dataflow_origins(*flow, input);
    VEC_EACH (origin, origins) {
        uint32_t from = node_of(drawer, first, all ? origin->setter : origin->op);
        if (from != NO_INDEX && from != node && origin->op != NO_INDEX)
            add_data_edge(drawer, ways_in, from, node, data_edge(drawer, *origin, reader));
    }
}

void connect_data(struct drawer *drawer, uint32_t first) {
    const struct plan *plan = drawer->weights->model->plan;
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

/* Whether the next edge brings the same variable to the same node, from a later place. */
static bool is_overtaken(const struct graph *graph, const struct graph_edge *edge) {
    const struct graph_edge *next = edge + 1;
    return next < graph->edges.items + graph->edges.count && edge->tooltip &&
           next->tooltip == edge->tooltip && next->to == edge->to && next->kind == EDGE_DATA &&
           next->from > edge->from;
}

void thin_data_edges(struct drawer *drawer) {
    struct graph *graph = drawer->graph;
    struct map seen = {.arena = drawer->scratch};
    uint32_t kept = 0;
    VEC_EACH (edge, graph->edges) {
        uint32_t block = graph->nodes.items[edge->to].cluster;
        bool is_minor =
            edge->weight < MEGABYTE &&
            (edge->kind == EDGE_REPEAT ||
             (edge->kind == EDGE_DATA && graph->nodes.items[edge->from].cluster != block));
        if (is_minor &&
            (map_get(&seen, map_pair(edge->from, block)) != NO_INDEX || is_overtaken(graph, edge)))
            continue;
        if (is_minor)
            map_put(&seen, map_pair(edge->from, block), kept);
        graph->edges.items[kept++] = *edge;
    }
    graph->omitted_edges += graph->edges.count - kept;
    graph->edges.count = kept;
}

void tell_data_sizes(struct drawer *drawer) {
    struct graph *graph = drawer->graph;
    bool *is_labelled = NEW_ARRAY(drawer->scratch, bool, graph->nodes.count);
    VEC_EACH (edge, graph->edges) {
        if (edge->weight >= MEGABYTE)
            graph->weight_meaning = "data size";
        if (is_labelled[edge->from] && drawer->leaves.items[edge->from].is_operation)
            edge->label = NULL;
        is_labelled[edge->from] |= edge->label != NULL;
    }
}
