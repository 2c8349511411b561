/* From the reader's options to one of the views. */
#include "view/picture/plan_graph.h"

#include <math.h>

#include "base/text.h"
#include "view/picture/plan_edges.h"
#include "view/picture/plan_emphasis.h"
#include "view/picture/plan_selection.h"

/* The default picture should fit a screen, so it does not spend the whole budget on cheap parts.
 * A budget that the reader names is spent in full. */
enum {
    DATA_FLOW_NODES = 45,
    DATA_FLOW_FRAMES = 16,
    SPARING_NODES = 42,
    SPARING_FUNCTIONS = 25,
    PLAIN_NODES = 24,
    OPERATION_NODES = 30
};

/* The call graph comes first, but may take only this part of a budget. */
enum { CALL_GRAPH_SHARE = 3 };

enum { CALLEES_IN_A_ROW = 5 };

static struct graph *draw(struct arena *arena, const struct plan_weights *weights,
                          struct outline_request request, const struct view_options *options) {
    struct arena *scratch = arena_child(arena);
    struct graph *graph = graph_create(arena, NULL);
    uint32_t budget = node_budget(options);
    bool is_sparing = options->view == VIEW_DEFAULT && !options->has_max_nodes && !options->focus;
    request.all = options->all;
    request.few_edges = is_sparing && !options->all;
    request.max_nodes = is_sparing && !weights->selection ? DATA_FLOW_NODES : budget;
    request.plain_nodes = request.operation_nodes = NO_INDEX;
    request.call_graph_nodes = budget ? budget / CALL_GRAPH_SHARE + 1 : NO_INDEX;
    if (options->view == VIEW_BLOCKS) {
        request.operation_nodes = 0;
        request.with_branches = request.with_every_if = true;
    }
    struct outline outline = plan_outline(scratch, weights, &request);
    bool is_crowded = !outline.complete || (is_sparing && outline.frames > DATA_FLOW_FRAMES);
    if (options->view == VIEW_DEFAULT && is_crowded && !options->focus) {
        request.with_branches = true;
        if (is_sparing) {
            request.max_nodes = SPARING_NODES;
            request.call_graph_nodes = SPARING_FUNCTIONS;
            request.few_functions = true;
            request.plain_nodes = PLAIN_NODES;
            request.operation_nodes = OPERATION_NODES;
        }
        outline = plan_outline(scratch, weights, &request);
    }
    draw_outline(graph, weights, &request, &outline,
                 request.with_branches ? EDGES_OF_CONTROL : EDGES_OF_DATA);
    arena_destroy(scratch);
    return graph;
}

struct graph *plan_function_graph(struct arena *arena, const struct plan_weights *weights,
                                  uint32_t function, const struct view_options *options) {
    struct outline_request request = {0};
    struct view_options own = *options;
    own.focus = NULL;
    VEC_PUSH(arena, request.functions, function);
    return draw(arena, weights, request, &own);
}

struct graph *plan_stretch_graph(struct arena *arena, const struct plan_weights *weights,
                                 struct plan_stretch stretch, const struct view_options *options) {
    struct view_options own = *options;
    own.focus = NULL;
    /* Blocks that share no data would otherwise lie about in no order. */
    bool is_sequence = !stretch.of_operations &&
                       weights->model->plan->blocks.items[stretch.first].end < stretch.end;
    return draw(arena, weights,
                (struct outline_request){.stretch = stretch, .with_branches = is_sequence}, &own);
}

/* For each function, the fewest calls that lead to it from `root`; NO_INDEX if none do. */
static uint32_t *call_distances(struct arena *arena, const struct plan_weights *weights,
                                uint32_t root) {
    const struct call_graph *calls = weights->calls;
    uint32_t *distances = arena_indices(arena, weights->model->plan->functions.count);
    index_vec queue = {0};
    distances[root] = 0;
    VEC_PUSH(arena, queue, root);
    for (uint32_t at = 0; at < queue.count; at++) {
        const struct call_node *caller = &calls->nodes[queue.items[at]];
        for (uint32_t edge = caller->first_edge; edge < caller->end_edge; edge++) {
            uint32_t callee = calls->edges.items[edge].callee;
            if (distances[callee] == NO_INDEX) {
                distances[callee] = distances[queue.items[at]] + 1;
                VEC_PUSH(arena, queue, callee);
            }
        }
    }
    return distances;
}

/* The functions to open, and those to show closed. The root of the picture comes first. */
static struct outline_request choose_functions(struct arena *arena,
                                               const struct plan_weights *weights, uint32_t only,
                                               const struct view_options *options) {
    const struct plan *plan = weights->model->plan;
    uint32_t root = only == NO_INDEX ? plan->main : only;
    const uint32_t *distances = call_distances(arena, weights, root);
    uint32_t depth = options->has_depth && !options->focus ? options->depth
                     : only == NO_INDEX                    ? NO_INDEX
                     : options->view == VIEW_CALLS         ? NO_INDEX - 1
                                                           : 1;
    bool opens_callees = only == NO_INDEX || options->has_depth || options->view == VIEW_CALLS;
    struct outline_request request = {0};
    if (weights->functions[root].present)
        VEC_PUSH(arena, request.functions, root);
    for (uint32_t function = 0; function < plan->functions.count; function++) {
        bool is_copy = plan->functions.items[function].unoptimized;
        /* What --lines and --focus selected is drawn at any depth. */
        if (function == root || (distances[function] > depth && !weights->selection) ||
            (is_copy && !options->all) || !weights->functions[function].present)
            continue;
        /* A script's built-in functions stay closed unless they are asked for. */
        bool is_folded = is_builtin_function(plan, function) && !options->all &&
                         options->view != VIEW_CALLS && !weights->selection && only == NO_INDEX;
        VEC_PUSH(arena, *(opens_callees && !is_folded ? &request.functions : &request.callees),
                 function);
    }
    return request;
}

static const char *describe_operations(struct arena *arena, double amount, const void *context) {
    (void)context;
    return arena_format(arena, "%s operation%s", format_count((int64_t)amount).text,
                        plural((uint64_t)amount));
}

static struct graph *draw_calls(struct arena *arena, const struct plan_weights *weights,
                                index_vec functions, const struct view_options *options) {
    struct graph *graph = graph_create(arena, NULL);
    struct labeller labeller = {arena, weights, options->all};
    uint32_t *node_of = arena_indices(arena, weights->model->plan->functions.count);
    struct load *loads = NEW_ARRAY(arena, struct load, functions.count);
    /* Labels are wide, so many siblings stack better than they line up. They stack upward. */
    VEC_EACH (function, functions) {
        const struct call_node *caller = &weights->calls->nodes[*function];
        graph->left_to_right |= caller->end_edge - caller->first_edge > CALLEES_IN_A_ROW;
    }
    for (int pass = 0; pass < 2; pass++) {
        VEC_EACH (function, functions) {
            if ((weights->calls->nodes[*function].reachable == graph->left_to_right) != pass)
                continue;
            loads[graph->nodes.count] = weights->functions[*function];
            node_of[*function] = graph_add_node(graph, label_function(&labeller, *function));
        }
    }
    if (graph->nodes.count && functions.count) /* the root is never folded */
        graph->nodes.items[node_of[functions.items[0]]].importance = INFINITY;
    VEC_EACH (call, weights->calls->edges) {
        if (node_of[call->caller] == NO_INDEX || node_of[call->callee] == NO_INDEX)
            continue;
        struct graph_edge edge = call_edge_between(node_of[call->caller], node_of[call->callee],
                                                   call->loop_depth > 0, call->on_cycle);
        if (call->sites > 1)
            edge.label = arena_format(arena, "%s×", format_count(call->sites).text);
        graph_add_edge(graph, edge);
    }
    emphasize(&labeller, graph, loads);
    return graph_fold(
        graph, (struct fold_rule){.max_nodes = options->has_max_nodes ? options->max_nodes : 0,
                                  .noun = "function",
                                  .describe_amount = describe_operations});
}

struct graph *plan_graph_with(struct arena *arena, const struct section *section,
                              const struct view_options *options,
                              const struct plan_overlay *overlay) {
    struct model *model = section->model;
    uint32_t only =
        options->function ? find_function(arena, model->plan, options->function) : NO_INDEX;
    const struct plan_weights *weights = plan_weights_within(
        arena, model, overlay, plan_selection(arena, model->plan, only, options));
    struct outline_request request = choose_functions(arena, weights, only, options);
    struct graph *graph = options->view == VIEW_CALLS
                              ? draw_calls(arena, weights, request.functions, options)
                              : draw(arena, weights, request, options);
    graph->title = overlay && overlay->title ? overlay->title : plan_view.headline(arena, section);
    graph->heat_meaning = overlay ? overlay->heat_meaning : NULL;
    if (options->focus)
        graph_note(graph, "What feeds %s, and what it feeds", options->focus);
    if (options->first_line)
        graph_note(graph, "Only lines %u-%u", options->first_line, options->last_line);
    if (section->truncated)
        graph_note(graph, "The plan is truncated");
    return graph;
}

struct graph *plan_graph(struct arena *arena, const struct section *section,
                         const struct view_options *options) {
    return plan_graph_with(arena, section, options, NULL);
}
