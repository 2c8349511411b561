/* Which graphs the explorer gets: the calls, each function alone, and then each block that the
 * graph around it had to fold. */
#include "view/explorer/explorer.h"
#include "view/picture/plan_graph.h"

enum {
    OVERVIEW_NODES = 60, /* of what holds blocks: more, and edges between them drown the rest */
    BLOCK_NODES = 300,
    TOTAL_COST = 12000, /* in nodes: a few seconds of layout */
    COST_OF_A_GRAPH = 3,
    OPS_PER_NODE_COST = 200, /* what is folded still has to be looked at */
};

struct explorer_graphs {
    const struct explorer *explorer;
    const struct plan_weights *weights;
    index_vec queue; /* items; NO_INDEX for the call graph */
    uint32_t next;
    uint64_t cost;
};

/* Functions with findings or distributed work are drawn before the others. */
static bool *urgent_functions(const struct explorer *explorer) {
    const struct plan *plan = explorer->plan;
    bool *urgent = NEW_ARRAY(explorer->arena, bool, plan->functions.count);
    urgent[plan->main] = true;
    VEC_EACH (finding, explorer->findings)
        if (finding->op != NO_INDEX)
            urgent[plan->blocks.items[plan->ops.items[finding->op].block].function] = true;
    VEC_EACH (op, plan->ops)
        urgent[plan->blocks.items[op->block].function] |= op_is_distributed(op);
    return urgent;
}

static void queue_functions(struct explorer_graphs *graphs, const bool *urgent, bool wanted) {
    const struct explorer *explorer = graphs->explorer;
    for (uint32_t at = 0; at < explorer->items.count; at++) {
        const struct explorer_item *item = &explorer->items.items[at];
        if (item->kind == ITEM_FUNCTION && urgent[item->index] == wanted)
            VEC_PUSH(explorer->arena, graphs->queue, at);
    }
}

struct explorer_graphs *explorer_graphs_of(const struct explorer *explorer) {
    struct explorer_graphs *graphs = NEW(explorer->arena, struct explorer_graphs);
    const bool *urgent = urgent_functions(explorer);
    graphs->explorer = explorer;
    graphs->weights = plan_weights_of(explorer->arena, explorer->plan, NULL);
    if (explorer->calls->edges.count)
        VEC_PUSH(explorer->arena, graphs->queue, NO_INDEX);
    queue_functions(graphs, urgent, true);
    queue_functions(graphs, urgent, false);
    return graphs;
}

static bool is_folded(const struct graph *graph, uint32_t line) {
    VEC_EACH (node, graph->nodes)
        if (node->link.line <= line && line <= node->link.last_line)
            return true;
    return false;
}

static bool is_generic_block(const struct explorer *explorer, uint32_t index) {
    const struct explorer_item *item = &explorer->items.items[index];
    return item->kind == ITEM_BLOCK &&
           explorer->plan->blocks.items[item->index].kind == BLOCK_GENERIC;
}

/* The children of `scope` in which its graph folds an operation. Predicates do not count. */
static void queue_folded_blocks(struct explorer_graphs *graphs, uint32_t scope,
                                const struct graph *graph) {
    const struct explorer *explorer = graphs->explorer;
    const struct explorer_item *items = explorer->items.items;
    uint32_t child = NO_INDEX;
    for (uint32_t at = scope + 1;
         at < explorer->items.count && items[at].parent != NO_INDEX && items[at].parent >= scope;
         at++) {
        if (items[at].parent == scope) {
            child = items[at].kind == ITEM_BLOCK ? at : NO_INDEX;
        } else if (child != NO_INDEX && is_generic_block(explorer, items[at].parent) &&
                   is_folded(graph, explorer->plan->ops.items[items[at].index].line)) {
            VEC_PUSH(explorer->arena, graphs->queue, child);
            child = NO_INDEX;
        }
    }
}

static struct graph *draw_item(struct explorer_graphs *graphs, struct arena *arena, uint32_t at) {
    const struct plan *plan = graphs->explorer->plan;
    const struct explorer_item *item = &graphs->explorer->items.items[at];
    struct view_options options = {
        .has_max_nodes = true,
        .max_nodes = is_generic_block(graphs->explorer, at) ? BLOCK_NODES : OVERVIEW_NODES};
    if (item->kind == ITEM_FUNCTION)
        return plan_function_graph(arena, graphs->weights, item->index, &options);
    const struct block *block = &plan->blocks.items[item->index];
    uint32_t nested = block->end - item->index;
    graphs->cost +=
        (nested + plan->blocks.items[block->end - 1].end_op - block->first_op) / OPS_PER_NODE_COST;
    return plan_block_graph(arena, graphs->weights, item->index, &options);
}

bool explorer_next_graph(struct explorer_graphs *graphs, struct arena *arena,
                         struct explorer_graph *next) {
    if (graphs->next == graphs->queue.count || graphs->cost > TOTAL_COST)
        return false;
    uint32_t item = graphs->queue.items[graphs->next++];
    struct view_options calls = {
        .view = VIEW_CALLS, .has_max_nodes = true, .max_nodes = DEFAULT_MAX_NODES};
    struct graph *graph = item == NO_INDEX
                              ? plan_graph(arena, graphs->explorer->subject.section, &calls)
                              : draw_item(graphs, arena, item);
    if (item != NO_INDEX)
        queue_folded_blocks(graphs, item, graph);
    /* Selecting a part tells more than its tooltip would. */
    VEC_EACH (node, graph->nodes)
        if (node->link.line && node->kind != NODE_FOLD)
            node->tooltip = NULL;
    VEC_EACH (cluster, graph->clusters)
        cluster->tooltip = NULL;
    graphs->cost += graph->nodes.count + COST_OF_A_GRAPH;
    *next = (struct explorer_graph){graph, item};
    return true;
}
