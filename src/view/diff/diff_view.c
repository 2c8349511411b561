#include "view/diff/diff_view.h"

#include "base/map.h"
#include "base/text.h"
#include "ir/counts.h"
#include "view/diff/change_text.h"
#include "view/diff/growth_text.h"
#include "view/memory/memory_brief.h"
#include "view/plan/describe_source.h"

enum { WIDEST_TITLE = 46, WIDEST_DETAILS = 92, LINES_NAMED = 8, EDITS_SHOWN_FIRST = 4 };

static const struct {
    const char *heading;
    enum tone tone;
    uint32_t shown; /* without --all */
} verdicts[VERDICT_COUNT] = {
    [VERDICT_WORSE] = {"Worse", TONE_BAD, 10},
    [VERDICT_NEUTRAL] = {"Changed", TONE_PLAIN, 10},
    [VERDICT_BETTER] = {"Better", TONE_GOOD, 5},
};

struct verdict_counts {
    uint32_t of[VERDICT_COUNT];
    uint32_t resized; /* those that only follow their inputs; they are neutral */
};

static struct verdict_counts tally_of(const struct plan_diff *diff) {
    struct verdict_counts tally = {0};
    VEC_EACH (change, diff->changes) {
        tally.of[change->verdict]++;
        tally.resized += change->origin == ORIGIN_RESIZED;
    }
    return tally;
}

const char *plan_diff_headline(struct arena *arena, const struct plan_diff *diff) {
    struct verdict_counts tally = tally_of(diff);
    uint32_t all = diff->changes.count - tally.resized;
    if (!all)
        return "Same plan";
    const char *changes = arena_format(arena, "%s change%s", format_count(all).text, plural(all));
    if (tally.of[VERDICT_WORSE])
        return arena_format(arena, "The plan got worse: %s, %s for the worse", changes,
                            format_count(tally.of[VERDICT_WORSE]).text);
    if (tally.of[VERDICT_BETTER])
        return arena_format(arena, "The plan got better: %s, %s for the better", changes,
                            format_count(tally.of[VERDICT_BETTER]).text);
    return arena_format(arena, "The plan differs: %s, none for the worse", changes);
}

struct listed {
    uint32_t group; /* the rank of the first change in the same place */
    const struct change_text *text;
};

static int by_group_and_line(const void *left, const void *right) {
    const struct listed *a = left, *b = right;
    if (a->group != b->group)
        return ORDER(a->group, b->group);
    if (a->text->change->verdict == VERDICT_WORSE)
        return ORDER(a->text, b->text);
    if (a->text->line != b->text->line)
        return ORDER(a->text->line, b->text->line);
    return a->text->old_line != b->text->old_line ? ORDER(a->text->old_line, b->text->old_line)
                                                  : ORDER(a->text, b->text);
}

/* Short details share a line. */
static void list_details(struct table *table, const struct change_text *text, uint32_t depth,
                         uint32_t first) {
    struct writer *line = writer_to_memory(table->arena);
    for (uint32_t at = first; at < text->details.count; at++) {
        write_format(line, "%s%s", line->length ? "; " : "", text->details.items[at]);
        if (at + 1 < text->details.count &&
            text_width(writer_text(line)) + text_width(text->details.items[at + 1]) <
                WIDEST_DETAILS)
            continue;
        table_row(table, depth, 0);
        table_text(table, TONE_QUIET, writer_take(line, table->arena));
    }
}

/* The peak belongs to the whole plan, wherever it is reached. */
static bool stands_under_location(const struct change_text *text) {
    return text->location && text->change->subject != SUBJECT_MEMORY;
}

static void list_change(struct table *table, const struct plan_diff *diff,
                        const struct change_text *text, bool all) {
    const struct change *change = text->change;
    struct model *model = side_of(diff, change)->model;
    const struct operation *op = text->op;
    enum tone tone = verdicts[change->verdict].tone;
    uint32_t depth = stands_under_location(text) ? 1 : 0;
    const char *title = text->title;
    uint32_t details_used = !op && text->details.count;
    if (details_used)
        title = arena_format(table->arena, "%s%s %s", title,
                             change->subject == SUBJECT_MEMORY ? "," : ":", text->details.items[0]);
    else if (!all)
        title = text_shorten(table->arena, text_printable(table->arena, title), WIDEST_TITLE);
    struct quantity line = {""};
    if ((text->line || text->old_line) && !plan_is_compiled(diff->new.model->plan))
        snprintf(line.text, sizeof line.text, text->line ? "@%u" : "old @%u",
                 text->line ? text->line : text->old_line);
    table_row(table, depth, text->line);
    if (op) {
        const char *shape = describe_shape(table->arena, model, op);
        table_cell(table, tone, "%s %s", change_sign(change), title);
        table_text(table, TONE_PLAIN, shape);
        table_text(table, TONE_PLAIN,
                   *shape && change->bytes >= 0 ? format_bytes(change->bytes).text : "");
        bool has_moved = change_has(change, ASPECT_EXEC);
        enum exec_type exec = has_moved ? op->exec : exec_of(model, index_of(change));
        table_text(table, exec_is_distributed(exec) ? TONE_DISTRIBUTED : TONE_PLAIN,
                   exec != EXEC_CP || has_moved ? exec_name(exec) : "");
        table_text(table, TONE_QUIET, line.text);
    } else {
        table_cell(table, tone, "%s %s%s%s", change_sign(change), title, *line.text ? "  " : "",
                   line.text);
    }
    list_details(table, text, depth + 2, details_used);
}

static void count_rest(struct document *document, const struct change *rest, uint32_t count) {
    uint32_t added = 0, removed = 0, resized = 0;
    for (const struct change *change = rest; change < rest + count; change++) {
        added += change->kind == CHANGE_ADDED;
        removed += change->kind == CHANGE_REMOVED;
        resized += change->aspects == ASPECT_BIT(ASPECT_SIZE);
    }
    const struct {
        uint32_t count;
        const char *name;
    } parts[] = {{added, "added"},
                 {removed, "removed"},
                 {count - added - removed - resized, "changed"},
                 {resized, "resized"}};
    struct writer *kinds = writer_to_memory(document->arena);
    for (size_t at = 0; at < COUNT_OF(parts); at++)
        if (parts[at].count)
            write_format(kinds, "%s%s %s", kinds->length ? ", " : "",
                         format_count(parts[at].count).text, parts[at].name);
    document_text(document, TONE_QUIET, "%s: %s", describe_more(document->arena, count, NULL),
                  writer_text(kinds));
}

/* The changes [first, first + count) have one verdict. Those of one place stand together. */
static void list_verdict(struct document *document, const struct plan_diff *diff, uint32_t first,
                         uint32_t count, bool all) {
    static const struct column columns[] = {{NULL, COLUMN_CODE},
                                            {NULL, COLUMN_NUMBER},
                                            {NULL, COLUMN_NUMBER},
                                            {NULL, COLUMN_TEXT},
                                            {NULL, COLUMN_TEXT}};
    enum verdict verdict = diff->changes.items[first].verdict;
    /* A line that says "1 more" saves nothing. */
    uint32_t shown = all || count <= verdicts[verdict].shown + 2 ? count : verdicts[verdict].shown;
    struct table *table = table_begin(document, columns, COUNT_OF(columns));
    uint32_t *indices = NEW_ARRAY(table->arena, uint32_t, shown);
    for (uint32_t at = 0; at < shown; at++)
        indices[at] = first + at;
    const struct change_text *texts = describe_changes(table->arena, diff, indices, shown);
    struct listed *rows = NEW_ARRAY(table->arena, struct listed, shown);
    struct map groups = {.arena = table->arena};
    for (uint32_t at = 0; at < shown; at++) {
        const struct compared_plan *side = side_of(diff, texts[at].change);
        uint32_t block = stands_under_location(&texts[at]) ? texts[at].block : NO_INDEX;
        bool in_old = side == &diff->old && block != NO_INDEX;
        uint64_t location = in_old && side->block_partners[block] != NO_INDEX
                                ? side->block_partners[block]
                                : map_pair(in_old, block);
        if (block != NO_INDEX && plan_is_compiled(side->model->plan) && texts[at].source.first)
            location = map_pair(2 + 2 * texts[at].source.file + in_old, texts[at].source.first);
        if (block == NO_INDEX || map_get(&groups, location) == NO_INDEX)
            map_put(&groups, location, at);
        rows[at] = (struct listed){map_get(&groups, location), &texts[at]};
    }
    sort_items(rows, shown, sizeof *rows, by_group_and_line);
    for (uint32_t at = 0; at < shown; at++) {
        if (stands_under_location(rows[at].text) &&
            (at == 0 || rows[at].group != rows[at - 1].group)) {
            table_row(table, 0, 0);
            const struct change_text *text = rows[at].text;
            const char *code =
                describe_source_text(table->arena, model_plan(side_of(diff, text->change)->model),
                                     text->source, WIDEST_TITLE + 14);
            table_cell(table, TONE_PLAIN, "%s%s%s", text->location, *code ? ": " : "", code);
        }
        list_change(table, diff, rows[at].text, all);
    }
    table_finish(table);
    if (shown < count)
        count_rest(document, &diff->changes.items[first + shown], count - shown);
}

/* These follow from other changes and come in numbers, so they share a line. */
static void list_recompiled(struct document *document, const struct plan_diff *diff, uint32_t first,
                            uint32_t end, bool now) {
    struct model *model = diff->new.model;
    struct writer *lines = writer_to_memory(document->arena);
    uint32_t count = 0;
    for (uint32_t at = first; at < end; at++) {
        const struct change *change = &diff->changes.items[at];
        bool is_block = change->subject == SUBJECT_BLOCK;
        const struct block *block = is_block ? &model->plan->blocks.items[change->new] : NULL;
        const struct function *function =
            is_block ? NULL : &model->plan->functions.items[change->new];
        if (((is_block ? block->recompile : function->recompile) == STATED_TRUE) == now &&
            count++ < LINES_NAMED)
            write_text(lines,
                       plan_is_compiled(model->plan)
                           ? arena_format(document->arena, " %s",
                                          is_block ? describe_block_briefly(document->arena, model,
                                                                            change->new)
                                                   : describe_function(model->plan, change->new))
                           : dump_line_mark(document->arena, model->plan,
                                            is_block ? block->line : function->line));
    }
    if (count)
        document_text(document, TONE_PLAIN, "%s recompiled at run time:%s%s",
                      now ? "now" : "no longer", writer_text(lines),
                      count > LINES_NAMED ? arena_format(document->arena, " and %s more",
                                                         format_count(count - LINES_NAMED).text)
                                          : "");
}

static void describe_verdict(struct document *document, const struct plan_diff *diff,
                             const char *heading, uint32_t first, uint32_t end, bool all) {
    uint32_t resized = end; /* they rank last, and before them the flags */
    while (!all && resized > first && diff->changes.items[resized - 1].origin == ORIGIN_RESIZED)
        resized--;
    uint32_t flags = resized;
    while (!all && flags > first && change_has(&diff->changes.items[flags - 1], ASPECT_RECOMPILE))
        flags--;
    flags = resized - flags > 1 ? flags : resized;
    if (resized > first)
        document_heading(document, 2, "%s", heading);
    if (flags > first)
        list_verdict(document, diff, first, flags - first, all);
    list_recompiled(document, diff, flags, resized, true);
    list_recompiled(document, diff, flags, resized, false);
    if (resized < end)
        document_text(document, TONE_QUIET, "%s more change%s follow%s from the sizes (--all)",
                      format_count(end - resized).text, plural(end - resized),
                      end - resized == 1 ? "s" : "");
}

/* How many harmless changes to show before the worse ones: those that are the edit, unless it is
 * among the worse itself. */
static uint32_t edits_to_show_first(const struct plan_diff *diff, struct verdict_counts tally) {
    const struct change *changes = diff->changes.items;
    uint32_t worse = tally.of[VERDICT_WORSE], edits = 0;
    if (!worse || changes[0].origin == ORIGIN_EDIT)
        return 0;
    while (edits < tally.of[VERDICT_NEUTRAL] && edits < EDITS_SHOWN_FIRST &&
           changes[worse + edits].origin == ORIGIN_EDIT)
        edits++;
    return edits;
}

static const char *before_and_after(struct arena *arena, uint32_t before, uint32_t after) {
    if (before == after)
        return arena_format(arena, "%s", format_count(after).text);
    return arena_format(arena, "%s → %s", format_count(before).text, format_count(after).text);
}

static void describe_caveats(struct document *document, const struct plan_diff *diff) {
    const char *budgets = describe_budgets(document->arena, diff);
    uint32_t unread = diff->old.model->plan->unread.count + diff->new.model->plan->unread.count;
    if (budgets)
        document_text(document, TONE_NOTE, "Note: %s.", budgets);
    if (diff->hiding_call != NO_INDEX)
        document_text(document, TONE_NOTE, "Note: %s.",
                      describe_hidden_work(document->arena, diff));
    if (unread)
        document_text(document, TONE_NOTE, "Note: %s unreadable line%s not compared.",
                      format_count(unread).text, unread == 1 ? " was" : "s were");
}

void plan_diff_describe(struct document *document, const struct plan_diff *diff,
                        const struct view_options *options) {
    struct arena *arena = document->arena;
    if (!diff->changes.count) {
        document_text(
            document, TONE_GOOD,
            "Same plan (ignored: ids, generated names, paths, line ranges, thread counts, "
            "order)");
        describe_caveats(document, diff);
        return;
    }
    struct verdict_counts tally = tally_of(diff);
    struct counts old = count_plan(diff->old.model->plan), new = count_plan(diff->new.model->plan);
    document_text(document,
                  tally.of[VERDICT_WORSE]    ? TONE_BAD
                  : tally.of[VERDICT_BETTER] ? TONE_GOOD
                                             : TONE_STRONG,
                  "%s", plan_diff_headline(arena, diff));
    document_text(document, TONE_PLAIN, "%s", figures_line(arena, describe_figures(arena, diff)));
    document_text(document, TONE_PLAIN, "Local %s %s, distributed %s",
                  diff->new.model->plan->is_hops ? "hops" : "instructions",
                  before_and_after(arena, old.cp, new.cp),
                  before_and_after(arena, old.distributed, new.distributed));
    describe_caveats(document, diff);
    uint32_t edits = edits_to_show_first(diff, tally), worse = tally.of[VERDICT_WORSE];
    describe_verdict(document, diff, "The edit", worse, worse + edits, options->all);
    for (uint32_t verdict = 0, first = 0; verdict < VERDICT_COUNT; first += tally.of[verdict++]) {
        describe_verdict(document, diff, verdicts[verdict].heading,
                         first + (verdict == VERDICT_NEUTRAL ? edits : 0),
                         first + tally.of[verdict], options->all);
        const char *advice = verdict == VERDICT_WORSE ? describe_heap_advice(arena, diff) : NULL;
        if (advice)
            document_text(document, TONE_NOTE, "Note: %s.", advice);
    }
}
