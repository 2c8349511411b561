#include "view/lineage/lineage_diff.h"

#include "base/text.h"
#include "base/units.h"
#include "view/lineage/lineage_notation.h"

enum { MOST_CHANGES = 20, MOST_OF_A_GROUP = 6 };

static const char *const kind_names[] = {[LINEAGE_ADDED] = "added",
                                         [LINEAGE_REMOVED] = "removed",
                                         [LINEAGE_REPLACED] = "replaced",
                                         [LINEAGE_NEW_INPUT] = "input"};

static const struct lineage_item *item_on(const struct lineage_diff *diff,
                                          enum lineage_side_name side, uint32_t index) {
    return &diff->sides[side].values->dag->items.items[index];
}

static void add_item_row(struct table *table, const struct lineage_diff *diff,
                         enum lineage_side_name side, uint32_t index, const char *sign) {
    uint32_t line = item_on(diff, side, index)->line;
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
    if (item == NO_INDEX)
        return;
    table_row(table, 2, 0);
    table_text(table, TONE_QUIET, describe_more(table->arena, change->operations - shown, NULL));
}

const char *lineage_change_title(struct arena *arena, const struct lineage_change *change) {
    const char *times = change->times > 1
                            ? arena_format(arena, ", %s times", format_count(change->times).text)
                            : "";
    if (change->kind == LINEAGE_NEW_INPUT)
        return arena_format(arena, "changed %s%s", change->user == NO_INDEX ? "result" : "input",
                            times);
    return arena_format(arena, "%s %s operation%s%s", kind_names[change->kind],
                        format_count(change->operations).text, plural(change->operations), times);
}

static void add_change_rows(struct table *table, const struct lineage_diff *diff,
                            const struct lineage_change *change, bool all) {
    table_row(table, 0, 0);
    table_text(table, TONE_STRONG, lineage_change_title(table->arena, change));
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

const char *lineage_diff_verdict(struct arena *arena, const struct lineage_diff *diff) {
    if (lineage_diff_is_same(diff))
        return "Same lineage (ignored: ids, order, deduplication)";
    return arena_format(arena, "The lineage differs: %s change%s (%s → %s items)",
                        format_count(diff->changes.count).text, plural(diff->changes.count),
                        format_count(diff->sides[OLD_TRACE].section->lineage->printed).text,
                        format_count(diff->sides[NEW_TRACE].section->lineage->printed).text);
}

void lineage_diff_describe(struct document *document, const struct lineage_diff *diff,
                           const struct view_options *options) {
    static const struct column columns[] = {{NULL, COLUMN_CODE}, {NULL, COLUMN_TEXT}};
    bool same = lineage_diff_is_same(diff);
    document_text(document, same ? TONE_GOOD : TONE_STRONG, "%s",
                  lineage_diff_verdict(document->arena, diff));
    if (lacks_patch(&diff->sides[OLD_TRACE]) || lacks_patch(&diff->sides[NEW_TRACE]))
        document_text(document, TONE_NOTE, "Missing patches are compared by their names alone.");
    if (same && diff->sides[NEW_TRACE].values->ambiguous)
        document_text(document, TONE_NOTE,
                      "The values may still differ: the traces do not tell a random seed, a size "
                      "or which result of an operation is used.");
    uint32_t shown =
        options->all || diff->changes.count < MOST_CHANGES ? diff->changes.count : MOST_CHANGES;
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    for (uint32_t at = 0; at < shown; at++)
        add_change_rows(table, diff, &diff->changes.items[at], options->all);
    table_finish(table);
    if (shown < diff->changes.count)
        document_text(document, TONE_QUIET, "%s",
                      describe_more(document->arena, diff->changes.count - shown, "change"));
}

static void put_item(struct json *json, struct arena *arena, const char *key,
                     const struct lineage_diff *diff, enum lineage_side_name side, uint32_t index) {
    if (index == NO_INDEX) {
        json_put_null(json, key);
        return;
    }
    json_open_row(json, key);
    json_put_integer(json, "id", item_on(diff, side, index)->id);
    json_put_integer(json, "line", item_on(diff, side, index)->line);
    json_put_string(json, "text", lineage_statement(arena, diff->sides[side].values, index));
    json_close(json);
}

void lineage_diff_json(struct json *json, struct arena *arena, const struct lineage_diff *diff) {
    struct arena *scratch = arena_child(arena);
    json_put_bool(json, "same", lineage_diff_is_same(diff));
    json_open_array(json, "changes");
    VEC_EACH (change, diff->changes) {
        json_open_object(json, NULL);
        json_put_string(json, "kind", kind_names[change->kind]);
        json_put_integer(json, "operations", change->operations);
        json_put_integer(json, "times", change->times);
        put_item(json, scratch, "old", diff, OLD_TRACE, change->items[OLD_TRACE]);
        put_item(json, scratch, "new", diff, NEW_TRACE, change->items[NEW_TRACE]);
        put_item(json, scratch, "user", diff, NEW_TRACE, change->user);
        json_close(json);
        arena_reset(scratch);
    }
    json_close(json);
    arena_destroy(scratch);
}
