/* The changes as highlights on the picture of the new plan. */
#include "view/diff/diff_view.h"
#include "view/picture/plan_graph.h"

/* A picture has no room for the words of more. */
enum { MOST_MARKED = 5000 };

static enum graph_mark mark_of(const struct change *change) {
    if (change->verdict != VERDICT_NEUTRAL)
        return change->verdict == VERDICT_WORSE ? MARK_WORSE : MARK_BETTER;
    return change->kind == CHANGE_ADDED ? MARK_ADDED : MARK_CHANGED;
}

/* What was removed is drawn in the nearest part around it that the new plan still has. */
static struct plan_highlight highlight_of_removed(const struct change_text *text) {
    const struct compared_plan *old = text->side;
    uint32_t block = text->block, function = old->function_partners[text->function];
    while (block != NO_INDEX && old->block_partners[block] == NO_INDEX)
        block = old->plan->blocks.items[block].parent;
    if (block != NO_INDEX)
        return (struct plan_highlight){PART_BLOCK, old->block_partners[block], MARK_REMOVED,
                                       .note = text->title};
    function = function == NO_INDEX ? old->other->plan->main : function;
    return (struct plan_highlight){PART_FUNCTION, function, MARK_REMOVED, .note = text->title};
}

static struct plan_highlight highlight_of(const struct change_text *text) {
    const struct change *change = text->change;
    if (change->kind == CHANGE_REMOVED)
        return highlight_of_removed(text);
    if (change->subject == SUBJECT_CALL)
        return (struct plan_highlight){PART_FUNCTION, text->function, MARK_CHANGED,
                                       .note = text->title};
    struct plan_highlight highlight = {PART_FUNCTION, change->new, mark_of(change)};
    if (change->subject != SUBJECT_FUNCTION)
        highlight.part = text->op ? PART_OPERATION : PART_BLOCK;
    if (change->kind == CHANGE_ADDED && text->op)
        highlight.note = change->verdict == VERDICT_WORSE ? "new" : NULL;
    else if (text->details.count)
        highlight.note = text->details.items[0];
    return highlight;
}

const struct plan_overlay *plan_diff_overlay(struct arena *arena, const struct plan_diff *diff) {
    struct plan_overlay *overlay =
        NEW_WITH(arena, struct plan_overlay, .title = plan_diff_headline(arena, diff));
    change_texts texts =
        describe_changes(arena, diff, diff->changes, 0, smaller(diff->changes.count, MOST_MARKED));
    VEC_EACH (text, texts)
        if (text->change->subject != SUBJECT_MEMORY && text->function != NO_INDEX)
            VEC_PUSH(arena, overlay->highlights, highlight_of(text));
    return overlay;
}

struct graph *plan_diff_graph(struct arena *arena, const struct plan_diff *diff,
                              const struct section *section, const struct view_options *options) {
    struct graph *graph = plan_graph_with(arena, section, options, plan_diff_overlay(arena, diff));
    for (uint32_t at = 0; at < diff->changes.count; at++) {
        if (diff->changes.items[at].subject != SUBJECT_MEMORY) /* which belongs to no part */
            continue;
        struct change_text peak = *describe_changes(arena, diff, diff->changes, at, at + 1).items;
        graph_note(graph, "%s, %s", peak.title, peak.details.items[0]);
    }
    if (describe_budgets(arena, diff))
        graph_note(graph, "%s", describe_budgets(arena, diff));
    if (diff->changes.count > MOST_MARKED)
        graph_note(graph, "only the worst changes are marked");
    return graph;
}
