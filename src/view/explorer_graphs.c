/* Which graphs the explorer gets: the calls, then each function alone. */
#include "view/explorer.h"
#include "view/plan_graph.h"

enum {
    FUNCTION_NODES = 250, /* more than in a still picture: the reader can zoom */
    TOTAL_NODES = 8000,   /* a few seconds of layout */
    COST_OF_A_GRAPH = 5,  /* in nodes */
};

struct explorer_graphs {
    const struct explorer *explorer;
    const struct plan_weights *weights;
    index_vec queue; /* items; NO_INDEX for the call graph */
    uint32_t next, nodes;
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

bool explorer_next_graph(struct explorer_graphs *graphs, struct arena *arena,
                         struct explorer_graph *next) {
    const struct explorer *explorer = graphs->explorer;
    if (graphs->next == graphs->queue.count || graphs->nodes > TOTAL_NODES)
        return false;
    struct view_options options = {.has_max_nodes = true, .max_nodes = DEFAULT_MAX_NODES};
    next->item = graphs->queue.items[graphs->next++];
    if (next->item == NO_INDEX) {
        options.view = VIEW_CALLS;
        next->graph = plan_graph(arena, explorer->subject.section, &options);
    } else {
        options.max_nodes = FUNCTION_NODES;
        next->graph = plan_function_graph(arena, graphs->weights,
                                          explorer->items.items[next->item].index, &options);
    }
    graphs->nodes += next->graph->nodes.count + COST_OF_A_GRAPH;
    return true;
}
