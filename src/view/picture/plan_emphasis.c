#include "view/picture/plan_emphasis.h"

#include <math.h>

#include "base/text.h"

enum { ENLARGED_NODES = 5, ENLARGED_COST_RANGE = 6 };

static uint32_t costliest_plain_node(const struct graph *graph, const struct load *loads) {
    uint32_t best = NO_INDEX;
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        if (loads[node].notable && loads[node].operations &&
            !(graph->nodes.items[node].scale > 0) &&
            (best == NO_INDEX || loads[node].cost > loads[best].cost))
            best = node;
    return best;
}

static void note_costliest(const struct labeller *labeller, struct graph *graph, uint32_t op) {
    const struct plan_weights *weights = labeller->weights;
    const struct operation *operation = &weights->model->plan->ops.items[op];
    const char *need = say_need(labeller, op);
    if (op == weights->most_repeated)
        graph_note(graph, "Nothing is distributed or known to be large. Look at what repeats: %s",
                   text_shorten(graph->arena, say_gist(labeller, op), STATEMENT_COLUMNS));
    else
        graph_note(graph, "Look here first: %s, %s%s%s",
                   text_shorten(graph->arena, say_statement(labeller, op), STATEMENT_COLUMNS),
                   say_location(exec_of(weights->model, op)), *need ? ", " : "", need);
    const struct program_work *work = plan_work(weights->model);
    double share = fmin(1, work->of_op[op] / work->in_sequence);
    graph_note(graph, "in %s%s%s", describe_op_location(graph->arena, weights->model, op),
               dump_line_mark(graph->arena, weights->model->plan, operation->line),
               work->of_op[op] > 0 ? arena_format(graph->arena, "; about %s of the work",
                                                  format_percent(share).text)
                                   : "");
}

static const char *badge_for(const struct labeller *labeller, uint32_t index) {
    const struct plan_weights *weights = labeller->weights;
    if (index != weights->most_repeated)
        return "look here first";
    uint32_t loops = loops_around(weights->model, index);
    if (loops)
        return arena_format(labeller->arena, "inside %s",
                            say_count(labeller->arena, loops, "loop"));
    return say_paths(labeller, function_of_op(weights->model->plan, index));
}

void emphasize(const struct labeller *labeller, struct graph *graph, const struct load *loads) {
    /* The larger the picture, the more it is shrunk, and the larger a node must be to be seen. */
    float largest = (float)fmin(1.5, graph->nodes.count / 45.0 + graph->clusters.count / 60.0);
    bool has_highlights = false;
    VEC_EACH (node, graph->nodes) {
        node->scale = largest * (node->mark >= MARK_FOCUS ? 0.6F : node->heat);
        has_highlights |= node->mark || node->heat > 0;
    }
    uint32_t first = costliest_plain_node(graph, loads);
    if (has_highlights || labeller->weights->overlay)
        return;
    if (first == NO_INDEX) {
        graph_note(graph, "Nothing here is distributed, or known to be large");
        return;
    }
    graph->nodes.items[first].badge = badge_for(labeller, loads[first].top);
    note_costliest(labeller, graph, loads[first].top);
    for (uint32_t node = first, rank = 0; node != NO_INDEX && rank < ENLARGED_NODES;
         node = costliest_plain_node(graph, loads), rank++) {
        float nearness = 1 - (loads[first].cost - loads[node].cost) / ENLARGED_COST_RANGE;
        graph->nodes.items[node].scale = largest * (rank ? fmaxf(0.01F, 0.4F * nearness) : 1);
    }
}
