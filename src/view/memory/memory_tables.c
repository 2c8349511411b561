#include "view/memory/memory_tables.h"

#include "base/text.h"

enum { STATEMENT_WIDTH = 30 };

static int heaviest_first(const void *left, const void *right) {
    const struct ranked *a = left, *b = right;
    return a->weight != b->weight ? ORDER(b->weight, a->weight) : ORDER(a->index, b->index);
}

void sort_ranked(ranked_vec ranked) {
    VEC_SORT(ranked, heaviest_first);
}

void note_rows_left(const struct memory_view *view, uint32_t count) {
    if (rows_shown(view, count) < count)
        document_text(view->document, TONE_QUIET, "%s",
                      describe_more(view->arena, count - rows_shown(view, count), NULL));
}

void cell_statement(const struct memory_view *view, struct table *table, uint32_t op) {
    table_text(
        table, TONE_PLAIN,
        text_shorten(table->arena, describe_statement(view->describer, op), STATEMENT_WIDTH));
}

void cell_location(const struct memory_view *view, struct table *table, uint32_t op) {
    table_text(table, TONE_QUIET, describe_op_site_briefly(table->arena, view->model, op));
}

const char *describe_megabytes(struct arena *arena, double megabytes) {
    return arena_format(arena, "%s MB", describe_number(megabytes).text);
}
