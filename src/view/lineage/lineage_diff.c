#include "view/lineage/lineage_listing.h"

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
    table_line(table, 0, TONE_STRONG, "%s", change_title(table->arena, change));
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
    document_more(document, diff->changes.count - shown, "change");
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

/* The picture shows the first case of each change among its neighbours: what was removed in the old
 * trace, and all else in the new. */

enum { DRAWN_OF_A_GROUP = 12, NEIGHBOURS = 2 /* steps from a change */ };

/* The item of that trace on which the change is drawn, or NO_INDEX. */
static uint32_t marked_item(const struct lineage_change *change, enum lineage_side_name side) {
    if ((change->kind == LINEAGE_REMOVED) != (side == OLD_TRACE))
        return NO_INDEX;
    return change->user != NO_INDEX ? change->user : change->items[side];
}

static const char *change_remark(struct arena *arena, const struct lineage_diff *diff,
                                 const struct lineage_change *change) {
    if (change->kind == LINEAGE_ADDED || change->kind == LINEAGE_REMOVED)
        return change_title(arena, change);
    return arena_format(
        arena, "%s\nwas %s", change_title(arena, change),
        lineage_statement(arena, diff->sides[OLD_TRACE].values, change->items[OLD_TRACE]));
}

/* Replaces its remarks, which count runs of which only a few are here. `change_at` is per item. */
static void mark_lines(struct arena *arena, struct lineage_listing *listing,
                       const struct lineage_diff *diff, uint32_t *change_at) {
    static const enum graph_mark marks[] = {[LINEAGE_ADDED] = MARK_ADDED,
                                            [LINEAGE_REMOVED] = MARK_REMOVED,
                                            [LINEAGE_REPLACED] = MARK_CHANGED,
                                            [LINEAGE_NEW_INPUT] = MARK_CHANGED};
    const struct lineage_program *program = listing->program;
    for (uint32_t item = 0; item < listing->values->dag->items.count; item++)
        if (change_at[item] != NO_INDEX && program->step_of[item] != NO_INDEX)
            change_at[program->steps.items[program->step_of[item]].item] = change_at[item];
    const struct lineage_change *told = NULL;
    VEC_EACH (line, listing->lines) {
        line->remark = NULL;
        if (!line->mark || change_at[line->item] == NO_INDEX)
            continue;
        const struct lineage_change *change = &diff->changes.items[change_at[line->item]];
        line->mark = marks[change->kind];
        line->remark = change == told ? NULL : change_remark(arena, diff, change);
        told = change;
    }
}

static void draw_side(struct graph *graph, const struct lineage_diff *diff,
                      enum lineage_side_name name, uint32_t changes) {
    struct arena *arena = graph->arena;
    const struct lineage_side *side = &diff->sides[name];
    bool *focus = NEW_ARRAY(arena, bool, side->values->dag->items.count);
    uint32_t *change_at = arena_indices(arena, side->values->dag->items.count);
    focus[side_result(side)] = !changes && name == NEW_TRACE;
    for (uint32_t change = 0; change < changes; change++) {
        uint32_t item = marked_item(&diff->changes.items[change], name);
        for (unsigned count = 0; item != NO_INDEX && count < DRAWN_OF_A_GROUP; count++) {
            focus[item] = true;
            change_at[item] = change;
            item = side->next_in_group[item];
        }
    }
    struct listing_request request = {
        .for_picture = true,
        .focus = focus,
        .kept = lineage_near(arena, side->values->dag, focus, NEIGHBOURS)};
    struct lineage_listing listing = lineage_listing(arena, side->values, request);
    listing.title = name == OLD_TRACE ? "old" : "new";
    mark_lines(arena, &listing, diff, change_at);
    lineage_draw(graph, &listing);
}

struct graph *lineage_diff_graph(struct arena *arena, const struct lineage_diff *diff,
                                 const struct view_options *options) {
    struct graph *graph = graph_create(arena, verdict(arena, diff));
    uint32_t budget = node_budget(options);
    uint32_t shown = smaller(diff->changes.count, budget ? budget / 4 + 1 : NO_INDEX);
    graph_note(graph, "Only the operations around %s",
               shown ? "the first case of each change" : "the result");
    if (shown < diff->changes.count)
        graph_note(graph, "%s more changes are not drawn",
                   format_count(diff->changes.count - shown).text);
    draw_side(graph, diff, OLD_TRACE, shown);
    /* Links lead into the new file. */
    VEC_EACH (node, graph->nodes)
        node->link.line = 0;
    VEC_EACH (cluster, graph->clusters)
        cluster->link.line = 0;
    draw_side(graph, diff, NEW_TRACE, shown);
    graph_merge_edges(graph);
    return graph_fold(graph, (struct fold_rule){.max_nodes = budget, .noun = "statement"});
}
