/* The explorer's graphs form trees: a function's graph, and under each fold a graph of exactly
 * what it holds. So every operation is drawn once, and no fold is a dead end. */
#include "view/explorer/explorer.h"
#include "view/script/script_view.h"

enum {
    OVERVIEW_NODES = 60, /* of what holds blocks: more, and edges between them drown the rest */
    BLOCK_NODES = 300,
    TOTAL_COST = 12000, /* in nodes: a few seconds of layout */
    SCRIPT_COST = TOTAL_COST / 8,
    COST_OF_A_GRAPH = 3,
    OPS_PER_NODE_COST = 200, /* what is folded still has to be looked at */
};

static void add_graph(struct explorer *explorer, struct graph *graph, struct graph_scope scope) {
    /* Selecting a part tells more than its tooltip would. */
    VEC_EACH (node, graph->nodes)
        if (node->link.line)
            node->tooltip = NULL;
    VEC_EACH (cluster, graph->clusters)
        cluster->tooltip = NULL;
    /* Each edge beyond a tree's may cross the others. */
    explorer->drawing_cost += graph->nodes.count + COST_OF_A_GRAPH + graph->edges.count -
                              smaller(graph->edges.count, graph->nodes.count);
    VEC_PUSH(explorer->arena, explorer->graphs, graph);
    VEC_PUSH(explorer->arena, explorer->scopes, scope);
}

static struct view_options within(uint32_t max_nodes) {
    return (struct view_options){.has_max_nodes = true, .max_nodes = max_nodes};
}

/* Of the main program, or of the function with that name. Its calls stay closed. */
static void draw_statements(struct explorer *explorer, const char *function, uint32_t parent) {
    struct view_options options = {.function = function, .has_depth = true};
    add_graph(explorer, script_graph(explorer->arena, explorer->model, &options),
              (struct graph_scope){NO_INDEX, parent, function ? function : "Data flow", true});
}

/* Comes first, so that each function's symbol is the index of its graph. */
static void draw_script(struct explorer *explorer) {
    struct symbols functions = symbols_create(explorer->arena);
    draw_statements(explorer, NULL, NO_INDEX);
    for (uint32_t at = 0; at < explorer->graphs.count; at++) {
        const struct graph *graph = explorer->graphs.items[at];
        VEC_EACH (node, graph->nodes) {
            const char *name = node->link.function;
            if (!name || explorer->drawing_cost > SCRIPT_COST ||
                !function_named(explorer->model, name).first)
                continue;
            node->opens = symbols_add(&functions, name) + 1;
            if (node->opens > explorer->graphs.count)
                draw_statements(explorer, name, at);
        }
    }
}

/* The pane is narrow, and the tree beside it tells the rest: a function gets one short line. */
static void draw_calls(struct explorer *explorer) {
    struct view_options options = within(DEFAULT_MAX_NODES);
    options.view = VIEW_CALLS;
    struct graph *graph = plan_graph_with(explorer->arena, explorer->subject.section, &options,
                                          explorer->weights->overlay);
    VEC_EACH (node, graph->nodes)
        if (node->kind == NODE_FUNCTION)
            node->detail = arena_copy_text(explorer->arena,
                                           format_counted((int64_t)node->amount, "operation").text);
    add_graph(explorer, graph, (struct graph_scope){NO_INDEX, NO_INDEX, "Call graph"});
}

/* Functions with findings, marks or distributed work are drawn before the others. */
static bool *urgent_functions(const struct explorer *explorer) {
    const struct plan *plan = explorer->model->plan;
    bool *urgent = NEW_ARRAY(explorer->arena, bool, plan->functions.count);
    for (uint32_t at = 0; at < plan->functions.count; at++)
        urgent[at] = at == plan->main || explorer->weights->functions[at].elsewhere ||
                     explorer->weights->functions[at].mark;
    VEC_EACH (finding, explorer->findings)
        if (model_plan(finding->model) == plan)
            urgent[function_of_op(plan, finding->op)] = true;
    return urgent;
}

static void draw_functions(struct explorer *explorer, const bool *urgent, bool wanted) {
    const struct view_options options = within(OVERVIEW_NODES);
    for (uint32_t at = 0; at < explorer->items.count && explorer->drawing_cost < TOTAL_COST; at++) {
        const struct explorer_item *item = &explorer->items.items[at];
        if (item->kind == ITEM_FUNCTION && urgent[item->index] == wanted)
            add_graph(
                explorer,
                plan_function_graph(explorer->arena, explorer->weights, item->index, &options),
                (struct graph_scope){at, NO_INDEX,
                                     describe_function(explorer->model->plan, item->index)});
    }
}

/* The item around the stretch: for a single block, that block. NO_INDEX if the page lacks it. */
static uint32_t item_around(const struct explorer *explorer, struct plan_stretch stretch) {
    const struct plan *plan = explorer->model->plan;
    if (stretch.of_operations)
        return explorer->item_of_block[plan->ops.items[stretch.first].block];
    uint32_t item = explorer->item_of_block[stretch.first];
    bool is_alone = plan->blocks.items[stretch.first].end == stretch.end;
    return is_alone || item == NO_INDEX ? item : explorer->items.items[item].parent;
}

static void open_fold(struct explorer *explorer, uint32_t parent, struct graph_node *fold) {
    struct plan_stretch stretch = fold->holds;
    uint32_t item = item_around(explorer, stretch);
    if (item == NO_INDEX)
        return;
    bool is_flat = stretch.of_operations || stretch.end == stretch.first + 1;
    const struct view_options options = within(is_flat ? BLOCK_NODES : OVERVIEW_NODES);
    struct graph *graph = plan_stretch_graph(explorer->arena, explorer->weights, stretch, &options);
    explorer->drawing_cost += (fold->link.last_line - fold->link.line) / OPS_PER_NODE_COST;
    add_graph(explorer, graph, (struct graph_scope){item, parent, fold->title});
    fold->opens = explorer->graphs.count;
}

void explorer_draw(struct explorer *explorer) {
    const bool *urgent = urgent_functions(explorer);
    if (can_draw_script(explorer->model))
        draw_script(explorer);
    if (plan_calls(explorer->model)->edges.count)
        draw_calls(explorer);
    draw_functions(explorer, urgent, true);
    draw_functions(explorer, urgent, false);
    for (uint32_t at = 0; at < explorer->graphs.count; at++) {
        const struct graph *graph = explorer->graphs.items[at];
        VEC_EACH (node, graph->nodes) {
            bool holds_any = node->holds.first < node->holds.end;
            if (holds_any && node->amount > 0 && explorer->drawing_cost < TOTAL_COST)
                open_fold(explorer, at, node);
            else if (holds_any && node->amount == 0 && node->kind == NODE_FOLD)
                node->kind = NODE_STEP; /* only assignments, which the tree lists */
        }
    }
}
