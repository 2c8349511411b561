/* A lineage trace as a picture: a node for each line of its listing, and loops as clusters. */
#include <math.h>

#include "base/text.h"
#include "base/units.h"
#include "view/graph.h"
#include "view/lineage/lineage_notation.h"
#include "view/lineage/lineage_parts.h"

enum {
    DEEPEST_LOOP = 32,
    FOLDED_NODES = 50, /* a trace is mostly a chain, and a longer one cannot be read on one page */
};

struct drawer {
    struct graph *graph;
    const struct lineage_listing *listing;
    const struct lineage_values *values;
    uint32_t *node_of; /* by line */
    bool *is_read;     /* likewise */
};

static const struct lineage_item *item_of(const struct drawer *drawer,
                                          const struct listing_line *line) {
    return &drawer->values->dag->items.items[line->item];
}

static void describe_statement_node(const struct drawer *drawer, const struct listing_line *line,
                                    struct graph_node *node) {
    struct arena *arena = drawer->graph->arena;
    uint32_t runs = drawer->listing->program->steps.items[line->step].runs;
    node->kind = item_of(drawer, line)->kind == LINEAGE_DEDUP ? NODE_FUNCTION : NODE_STEP;
    node->importance = log2(runs + 1.0);
    if (!lineage_is_heavy(drawer->values->lineage, item_of(drawer, line)))
        return;
    node->importance *= 4;
    node->amount = runs;
    if (runs > 1 && !node->detail)
        node->detail = arena_format(arena, "%s times", format_count(runs).text);
}

static void draw_line(struct drawer *drawer, uint32_t index, uint32_t cluster) {
    enum { ENDS = 100, FOCUS = 1000 }; /* more important than any operation */
    const struct listing_line *line = &drawer->listing->lines.items[index];
    struct arena *arena = drawer->graph->arena;
    bool is_small =
        line->kind == LISTING_VARYING ||
        (line->kind == LISTING_INITIAL && item_of(drawer, line)->kind != LINEAGE_CREATION);
    struct graph_node node = {.title = listing_line_text(arena, line),
                              .detail = listing_line_remark(arena, drawer->listing, line),
                              .tooltip = lineage_item_text(arena, drawer->values->lineage,
                                                           drawer->values->dag, line->item),
                              .link.line = item_of(drawer, line)->line,
                              .cluster = cluster,
                              .kind = is_small ? NODE_VALUE : NODE_DATA,
                              .importance = line->kind == LISTING_INPUT ? 4 : 1};
    if (line->kind == LISTING_STATEMENT)
        describe_statement_node(drawer, line, &node);
    if (line->item == drawer->values->dag->result)
        node.importance = ENDS;
    if (line->in_focus) {
        node.mark = MARK_FOCUS;
        node.importance = FOCUS;
    }
    drawer->node_of[index] = graph_add_node(drawer->graph, node);
}

static void draw_reads(struct drawer *drawer, uint32_t index) {
    const struct listing_line *line = &drawer->listing->lines.items[index];
    for (uint32_t at = 0; at < line->read_count; at++) {
        uint32_t read = drawer->listing->reads.items[line->first_read + at];
        /* Names tell the rest: s reads itself, and an initial value goes to every reader of s. */
        bool initial = drawer->listing->lines.items[read].kind == LISTING_INITIAL;
        if (read == index || (initial && drawer->is_read[read]))
            continue;
        drawer->is_read[read] = true;
        graph_add_edge(drawer->graph,
                       (struct graph_edge){.from = drawer->node_of[read],
                                           .to = drawer->node_of[index],
                                           .kind = read > index ? EDGE_REPEAT : EDGE_DATA});
    }
}

static void draw_part(struct graph *graph, const struct lineage_part *part) {
    const struct lineage_listing *listing = part->listing;
    struct drawer drawer = {graph, listing, listing->program->values,
                            arena_indices(graph->arena, listing->lines.count),
                            NEW_ARRAY(graph->arena, bool, listing->lines.count)};
    uint32_t clusters[DEEPEST_LOOP + 1] = {NO_CLUSTER};
    if (part->patch)
        clusters[0] = graph_add_cluster(
            graph, (struct graph_cluster){.title = arena_format(graph->arena, "patch_%s",
                                                                lineage_text(drawer.values->lineage,
                                                                             part->patch->name)),
                                          .link.line = part->patch->line});
    for (uint32_t at = 0; at < listing->lines.count; at++) {
        const struct listing_line *line = &listing->lines.items[at];
        if (line->kind != LISTING_LOOP)
            draw_line(&drawer, at, clusters[line->depth]);
        else
            clusters[line->depth + 1] = graph_add_cluster(
                graph, (struct graph_cluster){.title = line->text,
                                              .link.line = item_of(&drawer, line)->line,
                                              .parent = clusters[line->depth],
                                              .kind = CLUSTER_LOOP});
    }
    for (uint32_t at = 0; at < listing->lines.count; at++)
        draw_reads(&drawer, at);
}

/* A trace has no times or sizes, so the heavy operations that run most often stand out. */
static void heat_heavy_nodes(struct graph *graph) {
    double most = 0;
    VEC_EACH (node, graph->nodes)
        most = fmax(most, node->amount);
    VEC_EACH (node, graph->nodes)
        if (node->amount > 0) {
            node->heat = (float)(0.6 * node->amount / most);
            node->scale = (float)(0.4 * node->amount / most);
            graph->heat_meaning = "runs of heavy operations";
        }
}

struct graph *lineage_graph(struct arena *arena, const struct section *section,
                            const struct view_options *options) {
    lineage_part_vec parts = lineage_parts(arena, section, options, LISTING_FOR_PICTURE);
    struct graph *graph = graph_create(arena, lineage_headline(arena, section));
    VEC_EACH (part, parts)
        draw_part(graph, part);
    if (options->focus || options->has_depth)
        graph_note(graph, "Only the operations around %s",
                   options->focus ? options->focus : "the result");
    else if (parts.items[0].listing->program->recomputed)
        graph_note(graph, "%s", lineage_reuse_verdict(arena, parts.items[0].listing));
    heat_heavy_nodes(graph);
    graph_merge_edges(graph);
    uint32_t budget = graph->nodes.count > DEFAULT_MAX_NODES ? FOLDED_NODES : DEFAULT_MAX_NODES;
    if (options->has_max_nodes)
        budget = options->max_nodes;
    return graph_fold(graph, (struct fold_rule){.max_nodes = budget, .noun = "statement"});
}
