#include "view/lineage/lineage_listing.h"

#include "view/graph.h"

enum { MOST_CHANGES = 20, MOST_OF_A_GROUP = 6 };

static const char *const kind_names[] = {[LINEAGE_ADDED] = "added",
                                         [LINEAGE_REMOVED] = "removed",
                                         [LINEAGE_REPLACED] = "replaced",
                                         [LINEAGE_NEW_INPUT] = "input"};

static void add_item_row(struct table *table, const struct lineage_diff *diff,
                         enum lineage_side_name side, uint32_t index, const char *sign) {
    uint32_t line = value_item(diff->sides[side].values, index)->line;
    enum tone tone = *sign == '+' ? TONE_GOOD : *sign == '-' ? TONE_BAD : TONE_PLAIN;
    table_row(table, 1, side == NEW_TRACE ? line : 0);
    table_cell(table, tone, "%s %s", sign,
               lineage_statement(table->arena, diff->sides[side].values, index));
    table_cell(table, TONE_QUIET, "%s@%u", side == OLD_TRACE ? "old " : "", line);
}

static void add_group_rows(struct table *table, const struct lineage_diff *diff,
                           const struct lineage_change *change, bool all) {
    enum lineage_side_name side = change->kind == LINEAGE_ADDED ? NEW_TRACE : OLD_TRACE;
    uint32_t item = change->items[side], shown = 0;
    for (; item != NO_INDEX && (all || shown < MOST_OF_A_GROUP); shown++) {
        add_item_row(table, diff, side, item, side == NEW_TRACE ? "+" : "-");
        item = diff->sides[side].next_in_group[item];
    }
    table_more(table, 2, change->operations - shown, NULL);
}

static const char *change_title(struct arena *arena, const struct lineage_change *change) {
    const char *times = change->times > 1
                            ? arena_format(arena, ", %s times", format_count(change->times).text)
                            : "";
    if (change->kind == LINEAGE_NEW_INPUT)
        return arena_format(arena, "changed %s%s", change->user == NO_INDEX ? "result" : "input",
                            times);
    return arena_format(arena, "%s %s%s", kind_names[change->kind],
                        format_counted(change->operations, "operation").text, times);
}

static void add_change_rows(struct table *table, const struct lineage_diff *diff,
                            const struct lineage_change *change, bool all) {
    table_row(table, 0, 0);
    table_text(table, TONE_STRONG, change_title(table->arena, change));
    if (change->kind == LINEAGE_ADDED || change->kind == LINEAGE_REMOVED) {
        add_group_rows(table, diff, change, all);
        return;
    }
    add_item_row(table, diff, OLD_TRACE, change->items[OLD_TRACE], "-");
    add_item_row(table, diff, NEW_TRACE, change->items[NEW_TRACE], "+");
    if (change->user != NO_INDEX)
        add_item_row(table, diff, NEW_TRACE, change->user, change->times > 1 ? "first in" : "in");
}

static bool lacks_patch(const struct lineage_side *side) {
    VEC_EACH (item, side->values->dag->items)
        if (item->kind == LINEAGE_DEDUP && !lineage_patch_of(side->values->lineage, item))
            return true;
    return false;
}

static const char *verdict(struct arena *arena, const struct lineage_diff *diff) {
    if (lineage_diff_is_same(diff))
        return "Same lineage (ignored: ids, order, deduplication)";
    return arena_format(arena, "The lineage differs: %s (%s → %s items)",
                        format_counted(diff->changes.count, "change").text,
                        format_count(diff->sides[OLD_TRACE].section->lineage->printed).text,
                        format_count(diff->sides[NEW_TRACE].section->lineage->printed).text);
}

void lineage_diff_describe(struct document *document, const struct lineage_diff *diff,
                           const struct view_options *options) {
    bool same = lineage_diff_is_same(diff);
    document_text(document, same ? TONE_GOOD : TONE_STRONG, "%s", verdict(document->arena, diff));
    if (lacks_patch(&diff->sides[OLD_TRACE]) || lacks_patch(&diff->sides[NEW_TRACE]))
        document_text(document, TONE_NOTE, "Missing patches are compared by their names alone.");
    if (same && diff->sides[NEW_TRACE].values->ambiguous)
        document_text(document, TONE_NOTE,
                      "The values may still differ: the traces do not tell a random seed, a size "
                      "or which result of an operation is used.");
    uint32_t shown = smaller(diff->changes.count, options->all ? NO_INDEX : MOST_CHANGES);
    struct table *table = TABLE_BEGIN(document, {NULL, COLUMN_CODE}, {NULL, COLUMN_TEXT});
    VEC_RANGE (change, diff->changes, 0, shown)
        add_change_rows(table, diff, change, options->all);
    table_finish(table);
    if (shown < diff->changes.count)
        document_text(document, TONE_QUIET, "%s",
                      describe_more(document->arena, diff->changes.count - shown, "change"));
}

static void put_item(struct json *json, struct arena *arena, const char *key,
                     const struct lineage_values *values, uint32_t index) {
    if (index == NO_INDEX) {
        json_put_null(json, key);
        return;
    }
    json_open_row(json, key);
    json_put_integer(json, "id", value_item(values, index)->id);
    json_put_integer(json, "line", value_item(values, index)->line);
    json_put_string(json, "text", lineage_statement(arena, values, index));
    json_close(json);
}

void lineage_diff_json(struct json *json, struct arena *arena, const struct lineage_diff *diff) {
    struct arena *scratch = arena_child(arena);
    json_put_bool(json, "same", lineage_diff_is_same(diff));
    JSON_OBJECTS (json, "changes", change, diff->changes) {
        json_put_string(json, "kind", kind_names[change->kind]);
        json_put_integer(json, "operations", change->operations);
        json_put_integer(json, "times", change->times);
        put_item(json, scratch, "old", diff->sides[OLD_TRACE].values, change->items[OLD_TRACE]);
        put_item(json, scratch, "new", diff->sides[NEW_TRACE].values, change->items[NEW_TRACE]);
        put_item(json, scratch, "user", diff->sides[NEW_TRACE].values, change->user);
        arena_reset(scratch);
    }
    arena_destroy(scratch);
}

/* The picture shows the first case of each change, among its neighbours in the new trace. */

enum { DRAWN_OF_A_GROUP = 12, MOST_USERS = 2 };

/* Each step outwards is a pass over both traces, so their number has a limit. */
enum { DEFAULT_CONTEXT = 2, MOST_CONTEXT = 32 };

struct drawn {
    const struct lineage_side *side;
    uint32_t item;
};

struct drawer {
    struct graph *graph;
    const struct lineage_side *old, *new;
    struct writer *text;
    uint32_t limit;          /* of the nodes to draw before folding */
    struct map node_of;      /* by side and item */
    VEC(struct drawn) drawn; /* by node */
};

/* An old item that has a partner is drawn as that. */
static struct drawn drawn_as(const struct drawer *drawer, const struct lineage_side *side,
                             uint32_t item) {
    bool is_paired = side == drawer->old && side->partner[item] != NO_INDEX;
    return is_paired ? (struct drawn){drawer->new, side->partner[item]}
                     : (struct drawn){side, item};
}

static struct drawn input_of(const struct drawer *drawer, struct drawn at, uint32_t position) {
    return drawn_as(drawer, at.side, side_input(at.side, at.item, position));
}

static uint32_t node_of(const struct drawer *drawer, struct drawn at) {
    return map_get(&drawer->node_of, map_pair(at.side == drawer->new, at.item));
}

static struct graph_node *draw(struct drawer *drawer, struct drawn at) {
    struct graph *graph = drawer->graph;
    if (node_of(drawer, at) != NO_INDEX)
        return &graph->nodes.items[node_of(drawer, at)];
    bool is_new = at.side == drawer->new;
    const struct lineage_item *item = value_item(at.side->values, at.item);
    struct graph_node node = {.title = lineage_statement(graph->arena, at.side->values, at.item),
                              .tooltip = lineage_item_text(drawer->text, at.side->values, at.item),
                              .link.line = is_new ? item->line : 0,
                              .kind = item->kind == LINEAGE_CREATION ? NODE_DATA : NODE_STEP,
                              .importance = 1.0 / (graph->nodes.count + 1)};
    if (is_unpaired(at.side, at.item))
        node.mark = is_new ? MARK_ADDED : MARK_REMOVED;
    map_put(&drawer->node_of, map_pair(is_new, at.item), graph_add_node(graph, node));
    VEC_PUSH(graph->arena, drawer->drawn, at);
    return &VEC_LAST(graph->nodes);
}

static void draw_change(struct drawer *drawer, const struct lineage_change *change) {
    struct arena *arena = drawer->graph->arena;
    const char *title = change_title(arena, change);
    struct drawn old = {drawer->old, change->items[OLD_TRACE]},
                 new = {drawer->new, change->items[NEW_TRACE]};
    if (change->kind == LINEAGE_ADDED || change->kind == LINEAGE_REMOVED) {
        struct drawn at = change->kind == LINEAGE_ADDED ? new : old;
        draw(drawer, at)->detail = title;
        for (uint32_t count = 0; at.item != NO_INDEX && count < DRAWN_OF_A_GROUP; count++) {
            draw(drawer, at);
            at.item = at.side->next_in_group[at.item];
        }
        return;
    }
    struct graph_node *node = draw(drawer, new);
    node->mark = MARK_CHANGED;
    node->detail = arena_format(arena, "%s\nwas %s", title,
                                lineage_statement(arena, old.side->values, old.item));
    if (change->user != NO_INDEX)
        draw(drawer, (struct drawn){drawer->new, change->user});
}

/* Literals are spelled out in their users, and need no node unless they changed. */
static void draw_inputs(struct drawer *drawer, struct drawn at) {
    for (uint32_t position = 0; position < side_input_count(at.side, at.item); position++) {
        struct drawn input = input_of(drawer, at, position);
        if (value_item(input.side->values, input.item)->kind != LINEAGE_LITERAL &&
            drawer->drawn.count < drawer->limit)
            draw(drawer, input);
    }
}

/* A few for each node: a loop's invariant has one in every trip. */
static void draw_users(struct drawer *drawer, const struct lineage_side *side, uint32_t first_node,
                       uint32_t end_node) {
    uint8_t *users = NEW_ARRAY(drawer->graph->arena, uint8_t, end_node - first_node);
    for (struct drawn at = {side, 0}; at.item < side->values->dag->items.count; at.item++)
        for (uint32_t position = 0; position < side_input_count(side, at.item); position++) {
            struct drawn input = input_of(drawer, at, position);
            uint32_t node = input.side == side ? node_of(drawer, input) : NO_INDEX;
            if (node < first_node || node >= end_node || users[node - first_node] == MOST_USERS ||
                side->values->first[at.item] != at.item || drawer->drawn.count >= drawer->limit)
                continue;
            users[node - first_node]++;
            draw(drawer, drawn_as(drawer, side, at.item));
        }
}

static void draw_edges(struct drawer *drawer, uint32_t node, struct drawn at) {
    bool is_old = at.side == drawer->old;
    for (uint32_t position = 0; position < side_input_count(at.side, at.item); position++) {
        struct drawn input = input_of(drawer, at, position);
        uint32_t from = node_of(drawer, input);
        bool has_old_end =
            input.side == drawer->old || drawer->drawn.items[node].side == drawer->old;
        if (from != NO_INDEX && (!is_old || has_old_end))
            graph_add_edge(
                drawer->graph,
                (struct graph_edge){from, node, .mark = is_old ? MARK_REMOVED : MARK_NONE});
    }
}

struct graph *lineage_diff_graph(struct arena *arena, const struct lineage_diff *diff,
                                 const struct view_options *options) {
    uint32_t budget = node_budget(options);
    uint32_t context = options->has_depth ? options->depth : DEFAULT_CONTEXT, shown = 0;
    const struct lineage_side *old = &diff->sides[OLD_TRACE], *new = &diff->sides[NEW_TRACE];
    struct drawer drawer = {graph_create(arena, verdict(arena, diff)),
                            old,
                            new,
                            writer_to_memory(arena),
                            .limit = budget ? budget : NO_INDEX,
                            .node_of.arena = arena};
    for (; shown < diff->changes.count && drawer.drawn.count <= drawer.limit / 3; shown++)
        draw_change(&drawer, &diff->changes.items[shown]);
    if (shown < diff->changes.count)
        graph_note(drawer.graph, "%s more changes are not drawn",
                   format_count(diff->changes.count - shown).text);
    if (!shown)
        draw(&drawer, (struct drawn){new, side_result(new)});
    for (uint32_t step = 0, first = 0; step < context && step < MOST_CONTEXT; step++) {
        uint32_t end = drawer.drawn.count;
        for (uint32_t node = first; node < end; node++)
            draw_inputs(&drawer, drawer.drawn.items[node]);
        draw_users(&drawer, new, first, end);
        draw_users(&drawer, old, first, end);
        first = end;
    }
    for (uint32_t node = 0; node < drawer.drawn.count; node++) {
        struct drawn at = drawer.drawn.items[node];
        draw_edges(&drawer, node, at);
        if (at.side == new &&new->partner[at.item] != NO_INDEX)
            draw_edges(&drawer, node, (struct drawn){old, new->partner[at.item]});
    }
    graph_merge_edges(drawer.graph);
    return graph_fold(drawer.graph, (struct fold_rule){.max_nodes = budget, .noun = "operation"});
}
