/* What the parts of the memory view share. */
#pragma once

#include "view/memory/memory_view.h"

struct memory_view {
    struct arena *arena;
    struct document *document;
    struct model *model;
    const struct plan *plan;
    const struct driver_memory *memory;
    struct describer *describer;
    double budget, other_budget;
    bool all;
};

/* How many of that many rows a table shows. A line that says "1 more" could as well show it. */
static inline uint32_t rows_shown(const struct memory_view *view, uint32_t count) {
    enum { ROWS_SHOWN = 10 };
    return view->all || count <= ROWS_SHOWN + 1 ? count : ROWS_SHOWN;
}

/* Tells of the rows beyond rows_shown(). */
void finish_rows(const struct memory_view *view, struct table *table, uint32_t count);

/* Two cells: "%3 = t(X)" and "fit:12-20 @72". */
void cells_of_site(const struct memory_view *view, struct table *table, uint32_t op);

/* Finishes the table with a row for each: its statement, its need, `cells` and its place. */
void list_operations(const struct memory_view *view, struct table *table, ranked_vec ops,
                     void (*cells)(const struct memory_view *view, struct table *table,
                                   uint32_t op));

/* "1,434 MB": budgets and heaps are told in the unit of -Xmx. */
const char *describe_megabytes(struct arena *arena, double megabytes);

void view_heaps(const struct memory_view *view);
void view_heap_steps(const struct memory_view *view);
void view_what_if(const struct memory_view *view);
void view_parallelism(const struct memory_view *view);
