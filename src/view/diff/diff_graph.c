/* The changes as highlights on the picture of the new plan. */
#include "view/diff/change_text.h"
#include "view/diff/diff_view.h"
#include "view/picture/plan_graph.h"

/* A picture has no room for the words of more. */
enum { MOST_MARKED = 5000 };

static enum graph_mark mark_of(const struct change *change) {
    if (change->kind == CHANGE_REMOVED)
        return MARK_REMOVED;
    if (change->verdict != VERDICT_NEUTRAL)
        return change->verdict == VERDICT_WORSE ? MARK_WORSE : MARK_BETTER;
    return change->kind == CHANGE_ADDED ? MARK_ADDED : MARK_CHANGED;
}

/* What was removed is drawn in the nearest part around it that the new plan still has. */
static struct plan_highlight highlight_of_removed(const struct plan_diff *diff,
                                                  const struct change_text *text) {
    const struct compared_plan *old = &diff->old;
    uint32_t block = text->block, function = old->function_partners[text->function];
    while (block != NO_INDEX && old->block_partners[block] == NO_INDEX)
        block = old->model->plan->blocks.items[block].parent;
    struct plan_highlight highlight = {PART_BLOCK, .mark = MARK_REMOVED, .note = text->title};
    if (block != NO_INDEX) {
        highlight.index = old->block_partners[block];
    } else {
        highlight.part = PART_FUNCTION;
        highlight.index = function == NO_INDEX ? diff->new.model->plan->main : function;
    }
    return highlight;
}

static struct plan_highlight highlight_of(const struct plan_diff *diff,
                                          const struct change_text *text) {
    const struct change *change = text->change;
    if (change->kind == CHANGE_REMOVED)
        return highlight_of_removed(diff, text);
    struct plan_highlight highlight = {PART_FUNCTION, text->function, .mark = mark_of(change)};
    if (change->subject == SUBJECT_OPERATION || change->subject == SUBJECT_BLOCK) {
        highlight.part = change->subject == SUBJECT_BLOCK ? PART_BLOCK : PART_OPERATION;
        highlight.index = change->new;
    }
    if (change->subject == SUBJECT_CALL)
        highlight =
            (struct plan_highlight){PART_FUNCTION, text->function, MARK_CHANGED, 0, text->title};
    else if (change->kind == CHANGE_ADDED && text->op)
        highlight.note = change->verdict == VERDICT_WORSE ? "new" : NULL;
    else if (text->details.count)
        highlight.note = text->details.items[0];
    return highlight;
}

/* `memory` gets the words for a change of the peak, which belongs to no part. */
static struct plan_overlay *overlay_of(struct arena *arena, const struct plan_diff *diff,
                                       const char **memory) {
    struct plan_overlay *overlay = NEW(arena, struct plan_overlay);
    overlay->title = plan_diff_headline(arena, diff);
    index_vec indices = {0};
    for (uint32_t at = 0; at < diff->changes.count && at < MOST_MARKED; at++)
        VEC_PUSH(arena, indices, at);
    const struct change_text *texts = describe_changes(arena, diff, indices.items, indices.count);
    for (const struct change_text *text = texts; text < texts + indices.count; text++) {
        if (text->change->subject == SUBJECT_MEMORY)
            *memory = arena_format(arena, "%s, %s", text->title, text->details.items[0]);
        else if (text->function != NO_INDEX)
            VEC_PUSH(arena, overlay->highlights, highlight_of(diff, text));
    }
    return overlay;
}

const struct plan_overlay *plan_diff_overlay(struct arena *arena, const struct plan_diff *diff) {
    const char *memory;
    return overlay_of(arena, diff, &memory);
}

struct graph *plan_diff_graph(struct arena *arena, const struct plan_diff *diff,
                              const struct section *section, const struct view_options *options) {
    const char *memory = NULL;
    struct graph *graph =
        plan_graph_with(arena, section, options, overlay_of(arena, diff, &memory));
    const char *notes[] = {memory, describe_budgets(arena, diff),
                           MOST_MARKED < diff->changes.count ? "only the worst changes are marked"
                                                             : NULL};
    for (size_t at = 0; at < COUNT_OF(notes); at++)
        if (notes[at])
            VEC_PUSH(graph->arena, graph->notes, notes[at]);
    return graph;
}
