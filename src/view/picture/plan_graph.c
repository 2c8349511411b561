/* From the reader's options to one of the views. */
#include "view/picture/plan_graph.h"

#include "view/picture/picture.h"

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

enum { CALLEES_IN_A_ROW = 5, ENLARGED_NODES = 5, ENLARGED_COST_RANGE = 6 };

/* Enlarges the costliest nodes, and names the first in a note; with an overlay or a focus, the
 * highlighted ones. */
static void emphasize(const struct picture *picture) {
    struct graph *graph = picture->graph;
    /* The larger the picture, the more it is shrunk, and the larger a node must be to be seen. */
    float largest = (float)fmin(1.5, graph->nodes.count / 45.0 + graph->clusters.count / 60.0);
    bool has_highlights = picture->weights->overlay;
    ranked_vec notable = {0};
    for (uint32_t at = 0; at < graph->nodes.count; at++) {
        struct graph_node *node = &graph->nodes.items[at];
        const struct load *load = &picture->leaves.items[at].load;
        node->scale = largest * (node->mark >= MARK_FOCUS ? 0.6F : node->heat);
        has_highlights |= node->mark != MARK_NONE;
        if (load->notable && load->operations)
            VEC_PUSH(picture->scratch, notable, (struct ranked){load->cost, at});
    }
    if (has_highlights)
        return;
    VEC_SORT(notable, heaviest_first);
    if (notable.count)
        label_costliest(picture, notable.items->index);
    else
        graph_note(graph, "Nothing here is distributed, or known to be large");
    VEC_RANGE (node, notable, 0, smaller(notable.count, ENLARGED_NODES)) {
        float nearness = 1 - (float)(notable.items->weight - node->weight) / ENLARGED_COST_RANGE;
        graph->nodes.items[node->index].scale =
            largest * (node > notable.items ? fmaxf(0.01F, 0.4F * nearness) : 1);
    }
}

static struct picture begin_picture(struct arena *arena, const struct plan_weights *weights,
                                    bool all) {
    return (struct picture){arena,
                            arena_child(arena),
                            weights,
                            weights->model,
                            weights->model->plan,
                            graph_create(arena, NULL),
                            all};
}

static struct graph *draw(struct arena *arena, const struct plan_weights *weights,
                          struct outline_request request, const struct view_options *options) {
    struct picture picture = begin_picture(arena, weights, options->all);
    uint32_t budget = node_budget(options);
    bool is_default = options->view == VIEW_DEFAULT && !(options->focus && weights->selection);
    bool is_sparing = is_default && !options->has_max_nodes;
    request.max_nodes = is_sparing && !weights->selection ? DATA_FLOW_NODES : budget;
    request.plain_nodes = request.operation_nodes = NO_INDEX;
    request.call_graph_nodes = budget ? budget / CALL_GRAPH_SHARE + 1 : NO_INDEX;
    if (options->view == VIEW_BLOCKS) {
        request.operation_nodes = 0;
        request.with_control = request.with_every_if = true;
    }
    picture.request = request;
    bool is_crowded = !plan_outline(&picture) || (is_sparing && picture.frames > DATA_FLOW_FRAMES);
    if (is_default && is_crowded) {
        request.with_control = true;
        if (is_sparing) {
            request.max_nodes = SPARING_NODES;
            request.call_graph_nodes = SPARING_FUNCTIONS;
            request.few_functions = true;
            request.plain_nodes = PLAIN_NODES;
            request.operation_nodes = OPERATION_NODES;
        }
        picture.request = request;
        plan_outline(&picture);
    }
    picture.graph->weights_are_bytes = true;
    draw_outline(&picture);
    if (is_sparing && !options->all)
        thin_data_edges(picture.graph);
    tell_data_sizes(&picture);
    connect_calls(&picture);
    graph_merge_edges(picture.graph);
    emphasize(&picture);
    if (request.max_nodes)
        graph_limit_edges(picture.graph, 2 * request.max_nodes);
    arena_destroy(picture.scratch);
    return picture.graph;
}

struct graph *plan_function_graph(struct arena *arena, const struct plan_weights *weights,
                                  uint32_t function, const struct view_options *options) {
    return draw(arena, weights, (struct outline_request){.functions = {&function, 1}}, options);
}

struct graph *plan_stretch_graph(struct arena *arena, const struct plan_weights *weights,
                                 struct plan_stretch stretch, const struct view_options *options) {
    /* Blocks that share no data would otherwise lie about in no order. */
    bool is_sequence = !stretch.of_operations &&
                       weights->model->plan->blocks.items[stretch.first].end < stretch.end;
    return draw(arena, weights,
                (struct outline_request){.stretch = stretch, .with_control = is_sequence}, options);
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
        VEC_RANGE (call, calls->edges, caller->first_edge, caller->end_edge) {
            if (distances[call->callee] == NO_INDEX) {
                distances[call->callee] = distances[call->caller] + 1;
                VEC_PUSH(arena, queue, call->callee);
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

static struct quantity describe_operations(double amount) {
    return format_counted((int64_t)amount, "operation");
}

static struct graph *draw_calls(struct arena *arena, const struct plan_weights *weights,
                                index_vec functions, const struct view_options *options) {
    struct picture picture = begin_picture(arena, weights, options->all);
    struct graph *graph = picture.graph;
    uint32_t *node_of = arena_indices(arena, picture.plan->functions.count);
    /* Labels are wide, so many siblings stack better than they line up. They stack upward. */
    VEC_EACH (function, functions) {
        const struct call_node *caller = &weights->calls->nodes[*function];
        graph->left_to_right |= caller->end_edge - caller->first_edge > CALLEES_IN_A_ROW;
    }
    for (int pass = 0; pass < 2; pass++) {
        VEC_EACH (function, functions) {
            if ((weights->calls->nodes[*function].reachable == graph->left_to_right) != pass)
                continue;
            VEC_PUSH(arena, picture.leaves, (struct leaf){weights->functions[*function]});
            node_of[*function] = graph_add_node(graph, label_function(&picture, *function));
        }
    }
    if (functions.count) /* the root is never folded */
        graph->nodes.items[node_of[functions.items[0]]].importance = INFINITY;
    VEC_EACH (call, weights->calls->edges) {
        if (node_of[call->caller] == NO_INDEX || node_of[call->callee] == NO_INDEX)
            continue;
        struct graph_edge edge = {node_of[call->caller], node_of[call->callee],
                                  .kind = kind_of_call(call, call->loop_depth)};
        if (call->sites > 1)
            edge.label = arena_format(arena, "%s×", format_count(call->sites).text);
        graph_add_edge(graph, edge);
    }
    emphasize(&picture);
    return graph_fold(graph, (struct fold_rule){options->has_max_nodes ? options->max_nodes : 0,
                                                "function", describe_operations});
}

struct graph *plan_graph_with(struct arena *arena, const struct section *section,
                              const struct view_options *options,
                              const struct plan_overlay *overlay) {
    struct model *model = section->model;
    uint32_t only =
        options->function ? find_function(arena, model->plan, options->function) : NO_INDEX;
    const struct plan_weights *weights =
        plan_weights_of(arena, model, overlay, plan_selection(arena, model->plan, only, options));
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
