/* What the parts of the memory view share. */
#pragma once

#include "model/model.h"
#include "view/memory/memory_view.h"

struct memory_view {
    struct arena *arena;
    struct document *document;
    struct model *model;
    const struct memory_report *report;
    const struct driver_memory *memory;
    struct describer *describer;
    double budget;
};

struct ranked {
    double weight;
    uint32_t index;
};

typedef VEC(struct ranked) ranked_vec;

/* Heaviest first, and equal ones by index. */
void sort_ranked(ranked_vec ranked);

/* How many of that many rows a table shows. A line that says "1 more" could as well show it. */
static inline uint32_t rows_shown(const struct memory_view *view, uint32_t count) {
    enum { ROWS_SHOWN = 10 };
    return view->report->all || count <= ROWS_SHOWN + 1 ? count : ROWS_SHOWN;
}

/* After a table: tells of the rows beyond rows_shown(). */
void note_rows_left(const struct memory_view *view, uint32_t count);

void cell_statement(const struct memory_view *view, struct table *table, uint32_t op);

/* "fit:12-20 @72" */
void cell_location(const struct memory_view *view, struct table *table, uint32_t op);

/* "1,434 MB": budgets and heaps are told in the unit of -Xmx. */
const char *describe_megabytes(struct arena *arena, double megabytes);

void view_heaps(const struct memory_view *view);
void view_heap_steps(const struct memory_view *view);
void view_what_if(const struct memory_view *view);
void view_parallelism(const struct memory_view *view);
