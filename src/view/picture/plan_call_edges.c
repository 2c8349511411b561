/* From call sites to the functions that they call. */
#include "view/picture/plan_edges.h"

struct graph_edge call_edge_between(uint32_t from, uint32_t to, bool in_loop, bool on_cycle) {
    return (struct graph_edge){.from = from,
                               .to = to,
                               .kind = on_cycle  ? EDGE_RECURSIVE
                                       : in_loop ? EDGE_LOOP_CALL
                                                 : EDGE_CALL};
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
    const struct plan *plan = drawer->weights->model->plan;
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

void connect_calls(struct drawer *drawer) {
    const struct call_graph *calls = drawer->weights->calls;
    const struct piece *root = drawer->pieces;
    struct map known_calls = {.arena = drawer->scratch};
    for (const struct piece *piece = root + 1; piece < root + root->end_child; piece++) {
        if (piece->kind != PIECE_FUNCTION || piece->sealed)
            continue;
        struct port from = drawer->ports.items[map_get(&drawer->entries, piece->index)].entry;
        const struct call_node *caller = &calls->nodes[piece->index];
        bool is_open = piece_shows_inside(drawer->pieces, piece);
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
