#include "view/diff/diff_view.h"

#include "view/memory/memory_view.h"

enum { WIDEST_TITLE = 46, WIDEST_DETAILS = 92, EDITS_SHOWN_FIRST = 4 };

static const struct {
    const char *name;
    enum tone tone;
    uint32_t shown; /* without --all */
} verdicts[VERDICT_COUNT] = {
    [VERDICT_WORSE] = {"worse", TONE_BAD, 10},
    [VERDICT_NEUTRAL] = {NULL, TONE_PLAIN, 10},
    [VERDICT_BETTER] = {"better", TONE_GOOD, 5},
};

static const char *const signs[] = {
    [CHANGE_ADDED] = "+", [CHANGE_REMOVED] = "-", [CHANGE_CHANGED] = "~"};

static uint32_t count_judged(const struct plan_diff *diff, enum verdict verdict) {
    uint32_t count = 0;
    VEC_EACH (change, diff->changes)
        count += change->verdict == verdict;
    return count;
}

const char *plan_diff_headline(struct arena *arena, const struct plan_diff *diff) {
    uint32_t all = 0;
    VEC_EACH (change, diff->changes)
        all += change->origin != ORIGIN_RESIZED;
    if (!all)
        return "Same plan";
    struct quantity changes = format_counted(all, "change");
    const char *name = verdicts[diff->verdict].name;
    if (!name)
        return arena_format(arena, "The plan differs: %s, none for the worse", changes.text);
    return arena_format(arena, "The plan got %s: %s, %s for the %s", name, changes.text,
                        format_count(count_judged(diff, diff->verdict)).text, name);
}

struct listed {
    uint32_t group; /* the rank of the first change in the same place */
    const struct change_text *text;
};

static int by_group_and_line(const void *left, const void *right) {
    const struct listed *a = left, *b = right;
    bool by_line = a->text->change->verdict != VERDICT_WORSE;
    return FIRST_ORDER(ORDER(a->group, b->group), by_line * ORDER(a->text->line, b->text->line),
                       by_line * ORDER(a->text->old_line, b->text->old_line),
                       ORDER(a->text, b->text));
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
        table_line(table, depth, TONE_QUIET, "%s", writer_take(line, table->arena));
    }
}

/* The peak belongs to the whole plan, wherever it is reached. */
static bool stands_under_location(const struct change_text *text) {
    return text->location && text->change->subject != SUBJECT_MEMORY;
}

static void list_change(struct table *table, const struct plan_diff *diff,
                        const struct change_text *text, bool all) {
    const struct change *change = text->change;
    struct model *model = text->side->model;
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
    const char *line = "";
    if ((text->line || text->old_line) && !plan_is_compiled(diff->new.plan))
        line = arena_format(table->arena, text->line ? "@%u" : "old @%u",
                            text->line ? text->line : text->old_line);
    table_row(table, depth, text->line);
    if (op) {
        const char *shape = describe_shape(table->arena, model, op);
        table_cell(table, tone, "%s %s", signs[change->kind], title);
        TABLE_TEXTS(table, TONE_PLAIN, shape,
                    *shape && change->bytes >= 0 ? format_bytes(change->bytes).text : "");
        bool has_moved = change_has(change, ASPECT_EXEC);
        enum exec_type exec = has_moved ? op->exec : exec_of(model, index_in(text->side, change));
        table_text(table, exec_is_distributed(exec) ? TONE_DISTRIBUTED : TONE_PLAIN,
                   exec != EXEC_CP || has_moved ? exec_name(exec) : "");
        table_text(table, TONE_QUIET, line);
    } else {
        table_cell(table, tone, "%s %s%s%s", signs[change->kind], title, *line ? "  " : "", line);
    }
    list_details(table, text, depth + 2, details_used);
}

/* Equal for the changes of one line of a script, or else of one block of either plan. */
static uint64_t place_key(const struct change_text *text) {
    const struct compared_plan *side = text->side;
    if (plan_is_compiled(side->plan) && text->source.first)
        return map_pair(2 + 2 * text->source.file + !side->is_new, text->source.first);
    uint32_t partner = side->is_new ? NO_INDEX : side->block_partners[text->block];
    return partner != NO_INDEX ? partner : map_pair(!side->is_new, text->block);
}

/* The changes [first, first + count) have one verdict. Those of one place stand together. */
static void list_verdict(struct document *document, const struct plan_diff *diff, uint32_t first,
                         uint32_t count, bool all) {
    enum verdict verdict = diff->changes.items[first].verdict;
    /* A line that says "1 more" saves nothing. */
    uint32_t shown = all || count <= verdicts[verdict].shown + 2 ? count : verdicts[verdict].shown;
    struct table *table =
        TABLE_BEGIN(document, {NULL, COLUMN_CODE}, {NULL, COLUMN_NUMBER}, {NULL, COLUMN_NUMBER},
                    {NULL, COLUMN_TEXT}, {NULL, COLUMN_TEXT});
    change_texts texts = describe_changes(table->arena, diff, diff->changes, first, first + shown);
    VEC(struct listed) rows = {0};
    struct map groups = {table->arena};
    VEC_EACH (text, texts) {
        uint32_t group = rows.count;
        if (stands_under_location(text) && text->block != NO_INDEX) {
            group = smaller(group, map_get(&groups, place_key(text)));
            map_put(&groups, place_key(text), group);
        }
        VEC_PUSH(table->arena, rows, (struct listed){group, text});
    }
    VEC_SORT(rows, by_group_and_line);
    VEC_EACH (row, rows) {
        const struct change_text *text = row->text;
        if (stands_under_location(text) && (row == rows.items || row->group != row[-1].group)) {
            const char *code = describe_source_text(table->arena, text->side->plan, text->source,
                                                    WIDEST_TITLE + 14);
            table_line(table, 0, TONE_PLAIN, "%s%s%s", text->location, *code ? ": " : "", code);
        }
        list_change(table, diff, text, all);
    }
    table_finish(table);
    document_more(document, count - shown, NULL);
}

/* What only follows from other changes comes in numbers, and ranks last: the flags of
 * recompilation, and then the sizes. Each gets one line. */
static void describe_verdict(struct document *document, const struct plan_diff *diff,
                             const char *heading, uint32_t first, uint32_t end, bool all) {
    const struct change *changes = diff->changes.items;
    uint32_t resized = end, now_recompiled = 0;
    while (!all && resized > first && changes[resized - 1].origin == ORIGIN_RESIZED)
        resized--;
    uint32_t flags = resized;
    while (!all && flags > first && change_has(&changes[flags - 1], ASPECT_RECOMPILE))
        now_recompiled += is_now_recompiled(diff, &changes[--flags]);
    flags = resized - flags > 1 ? flags : resized;
    if (resized > first)
        document_heading(document, 2, "%s", heading);
    if (flags > first)
        list_verdict(document, diff, first, flags - first, all);
    if (flags < resized)
        document_text(document, TONE_PLAIN, "now recompiled at run time: %s; no longer: %u (--all)",
                      format_counted(now_recompiled, "place").text,
                      resized - flags - now_recompiled);
    if (resized < end)
        document_text(document, TONE_QUIET, "%s follow%s from the sizes (--all)",
                      format_counted(end - resized, "more change").text,
                      end - resized == 1 ? "s" : "");
}

/* How many harmless changes to show before the worse ones: those that are the edit, unless it is
 * among the worse itself. */
static uint32_t edits_to_show_first(const struct plan_diff *diff, uint32_t worse) {
    const struct change *changes = diff->changes.items;
    uint32_t edits = 0, most = smaller(count_judged(diff, VERDICT_NEUTRAL), EDITS_SHOWN_FIRST);
    if (!worse || changes[0].origin == ORIGIN_EDIT)
        return 0;
    while (edits < most && changes[worse + edits].origin == ORIGIN_EDIT)
        edits++;
    return edits;
}

static void add_note(struct document *document, const char *text) {
    if (text)
        document_text(document, TONE_NOTE, "Note: %s.", text);
}

static void describe_caveats(struct document *document, const struct plan_diff *diff) {
    uint32_t unread = diff->old.plan->unread.count + diff->new.plan->unread.count;
    add_note(document, describe_budgets(document->arena, diff));
    add_note(document, describe_hidden_work(document->arena, diff));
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
            "Same plan (ignored: ids, generated names, paths, line ranges, thread counts, order)");
        describe_caveats(document, diff);
        return;
    }
    struct counts old = count_plan(diff->old.plan), new = count_plan(diff->new.plan);
    document_text(document,
                  diff->verdict == VERDICT_NEUTRAL ? TONE_STRONG : verdicts[diff->verdict].tone,
                  "%s", plan_diff_headline(arena, diff));
    document_text(document, TONE_PLAIN, "%s", figures_line(arena, describe_figures(arena, diff)));
    document_text(
        document, TONE_PLAIN, "Local %s %s, distributed %s",
        diff->new.plan->is_hops ? "hops" : "instructions",
        describe_from_to(arena, format_count(old.cp), format_count(new.cp)),
        describe_from_to(arena, format_count(old.distributed), format_count(new.distributed)));
    describe_caveats(document, diff);
    uint32_t worse = count_judged(diff, VERDICT_WORSE), edits = edits_to_show_first(diff, worse);
    uint32_t better = worse + count_judged(diff, VERDICT_NEUTRAL);
    describe_verdict(document, diff, "The edit", worse, worse + edits, options->all);
    describe_verdict(document, diff, "Worse", 0, worse, options->all);
    add_note(document, describe_heap_advice(arena, diff));
    describe_verdict(document, diff, "Changed", worse + edits, better, options->all);
    describe_verdict(document, diff, "Better", better, diff->changes.count, options->all);
}
