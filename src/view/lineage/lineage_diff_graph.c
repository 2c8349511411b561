/* The first case of each change, among its neighbours in the new trace. */
#include "base/map.h"
#include "base/units.h"
#include "view/graph.h"
#include "view/lineage/lineage_diff.h"
#include "view/lineage/lineage_notation.h"

enum { DEFAULT_CONTEXT = 2 };

struct drawn {
    enum lineage_side_name side;
    uint32_t item;
};

struct drawer {
    struct graph *graph;
    const struct lineage_diff *diff;
    struct map node_of;      /* by side and item */
    VEC(struct drawn) drawn; /* by node */
    uint32_t limit;          /* of the nodes to draw before folding */
};

static const struct lineage_item *item_of(const struct drawer *drawer, struct drawn at) {
    return &drawer->diff->sides[at.side].values->dag->items.items[at.item];
}

/* An old item that has a partner is drawn as that. */
static struct drawn input_of(const struct drawer *drawer, struct drawn at, uint32_t position) {
    const struct lineage_side *side = &drawer->diff->sides[at.side];
    uint32_t input =
        side->values->first[lineage_input(side->values->dag, item_of(drawer, at), position)];
    if (at.side == OLD_TRACE && side->partner[input] != NO_INDEX)
        return (struct drawn){NEW_TRACE, side->partner[input]};
    return (struct drawn){at.side, input};
}

static uint32_t node_of(const struct drawer *drawer, struct drawn at) {
    return map_get(&drawer->node_of, map_pair(at.side, at.item));
}

static struct graph_node *draw(struct drawer *drawer, struct drawn at) {
    struct graph *graph = drawer->graph;
    if (node_of(drawer, at) != NO_INDEX)
        return &graph->nodes.items[node_of(drawer, at)];
    const struct lineage_side *side = &drawer->diff->sides[at.side];
    const struct lineage_item *item = item_of(drawer, at);
    struct graph_node node = {.title = lineage_statement(graph->arena, side->values, at.item),
                              .tooltip = lineage_item_text(graph->arena, side->values->lineage,
                                                           side->values->dag, at.item),
                              .link.line = at.side == NEW_TRACE ? item->line : 0,
                              .kind = item->kind == LINEAGE_CREATION ? NODE_DATA : NODE_STEP,
                              .importance = 1.0 / (graph->nodes.count + 1)};
    if (!lineage_is_leaf(item) && side->partner[at.item] == NO_INDEX)
        node.mark = at.side == NEW_TRACE ? MARK_ADDED : MARK_REMOVED;
    map_put(&drawer->node_of, map_pair(at.side, at.item), graph_add_node(graph, node));
    VEC_PUSH(graph->arena, drawer->drawn, at);
    return &VEC_LAST(graph->nodes);
}

static void draw_change(struct drawer *drawer, const struct lineage_change *change) {
    enum { MOST_OF_A_GROUP = 12 };
    struct arena *arena = drawer->graph->arena;
    const char *title = lineage_change_title(arena, change);
    if (change->kind == LINEAGE_ADDED || change->kind == LINEAGE_REMOVED) {
        struct drawn at = {change->kind == LINEAGE_ADDED ? NEW_TRACE : OLD_TRACE, 0};
        at.item = change->items[at.side];
        draw(drawer, at)->detail = title;
        for (uint32_t count = 0; at.item != NO_INDEX && count < MOST_OF_A_GROUP; count++) {
            draw(drawer, at);
            at.item = drawer->diff->sides[at.side].next_in_group[at.item];
        }
        return;
    }
    const char *before =
        lineage_statement(arena, drawer->diff->sides[OLD_TRACE].values, change->items[OLD_TRACE]);
    struct graph_node *node = draw(drawer, (struct drawn){NEW_TRACE, change->items[NEW_TRACE]});
    node->mark = MARK_CHANGED;
    node->detail = arena_format(arena, "%s\nwas %s", title, before);
    if (change->user != NO_INDEX)
        draw(drawer, (struct drawn){NEW_TRACE, change->user});
}

/* Literals are spelled out in their users, and need no node unless they changed. */
static void draw_inputs(struct drawer *drawer, uint32_t first_node, uint32_t end_node) {
    for (uint32_t node = first_node; node < end_node; node++) {
        struct drawn at = drawer->drawn.items[node];
        for (uint32_t position = 0; position < lineage_input_count(item_of(drawer, at));
             position++) {
            struct drawn input = input_of(drawer, at, position);
            if (item_of(drawer, input)->kind != LINEAGE_LITERAL &&
                drawer->drawn.count < drawer->limit)
                draw(drawer, input);
        }
    }
}

/* A few for each node: a loop's invariant has one in every trip. */
static void draw_users(struct drawer *drawer, enum lineage_side_name name, uint32_t first_node,
                       uint32_t end_node) {
    enum { MOST_USERS = 2 };
    const struct lineage_side *side = &drawer->diff->sides[name];
    uint8_t *users = NEW_ARRAY(drawer->graph->arena, uint8_t, end_node - first_node);
    for (struct drawn at = {name, 0}; at.item < side->values->dag->items.count; at.item++) {
        for (uint32_t position = 0; position < lineage_input_count(item_of(drawer, at));
             position++) {
            struct drawn input = input_of(drawer, at, position);
            uint32_t node = input.side == name ? node_of(drawer, input) : NO_INDEX;
            if (node < first_node || node >= end_node || users[node - first_node] == MOST_USERS ||
                side->values->first[at.item] != at.item || drawer->drawn.count >= drawer->limit)
                continue;
            users[node - first_node]++;
            bool paired = name == OLD_TRACE && side->partner[at.item] != NO_INDEX;
            draw(drawer, paired ? (struct drawn){NEW_TRACE, side->partner[at.item]} : at);
        }
    }
}

static void draw_edges(struct drawer *drawer, uint32_t node, struct drawn at) {
    for (uint32_t position = 0; position < lineage_input_count(item_of(drawer, at)); position++) {
        struct drawn input = input_of(drawer, at, position);
        uint32_t from = node_of(drawer, input);
        bool removed = at.side == OLD_TRACE &&
                       (input.side == OLD_TRACE || drawer->drawn.items[node].side == OLD_TRACE);
        if (from != NO_INDEX && (at.side == NEW_TRACE || removed))
            graph_add_edge(drawer->graph,
                           (struct graph_edge){.from = from,
                                               .to = node,
                                               .mark = removed ? MARK_REMOVED : MARK_NONE});
    }
}

struct graph *lineage_diff_graph(struct arena *arena, const struct lineage_diff *diff,
                                 const struct view_options *options) {
    uint32_t budget = node_budget(options);
    uint32_t context = options->has_depth ? options->depth : DEFAULT_CONTEXT, shown = 0;
    struct drawer drawer = {.graph = graph_create(arena, lineage_diff_verdict(arena, diff)),
                            .diff = diff,
                            .node_of.arena = arena,
                            .limit = budget ? budget : NO_INDEX};
    const struct lineage_side *after = &diff->sides[NEW_TRACE];
    for (; shown < diff->changes.count && drawer.drawn.count <= drawer.limit / 3; shown++)
        draw_change(&drawer, &diff->changes.items[shown]);
    if (shown < diff->changes.count)
        graph_note(drawer.graph, "%s more changes are not drawn",
                   format_count(diff->changes.count - shown).text);
    if (!shown)
        draw(&drawer, (struct drawn){NEW_TRACE, after->values->first[after->values->dag->result]});
    /* Each step outwards is a pass over both traces, so their number has a limit. */
    enum { MOST_CONTEXT = 32 };
    for (uint32_t step = 0, first = 0; step < context && step < MOST_CONTEXT; step++) {
        uint32_t end = drawer.drawn.count;
        draw_inputs(&drawer, first, end);
        draw_users(&drawer, NEW_TRACE, first, end);
        draw_users(&drawer, OLD_TRACE, first, end);
        first = end;
    }
    for (uint32_t node = 0; node < drawer.drawn.count; node++) {
        struct drawn at = drawer.drawn.items[node];
        draw_edges(&drawer, node, at);
        if (at.side == NEW_TRACE && after->partner[at.item] != NO_INDEX)
            draw_edges(&drawer, node, (struct drawn){OLD_TRACE, after->partner[at.item]});
    }
    graph_merge_edges(drawer.graph);
    return graph_fold(drawer.graph, (struct fold_rule){.max_nodes = budget, .noun = "operation"});
}
