/* A script's lines in words, as planned or as measured, alike in the listing, pictures and page. */
#pragma once

#include "view/document.h"
#include "view/plan/describe.h"

/* A remark under its line. */
struct line_note {
    enum tone tone;
    const char *text;
};

/* Each text may be "". */
struct line_words {
    struct arena *arena;
    const char *shape, *size;
    const char *location; /* "SPARK", "GPU", ...; "" on the driver */
    VEC(struct line_note) notes;
};

void add_line_note(struct line_words *words, enum tone tone, const char *format, ...)
    PRINTF_LIKE(3, 4);

struct line_words planned_words(struct arena *arena, struct describer *describer,
                                struct model *model, const struct line_facts *line);

/* `line` is NULL if it did not run. Without `all`, short waits are left out. */
struct line_words measured_words(struct arena *arena, const struct line_times *times,
                                 const struct line_time *line, bool all);

/* "X %*% w needs 149 GB, 13 times the budget; 1 more there". Without `is_exact` it holds for all
 * budgets at which the cause is the same. */
const char *describe_line_spark(struct arena *arena, struct describer *describer,
                                struct model *model, const struct line_spark *spark, double budget,
                                bool is_exact);

/* "train.dml:12", or "no line". */
const char *describe_measured_location(struct arena *arena, const struct run_record *record,
                                       struct location location);

/* The line's text without its indentation; if the record has none, what it computed. */
const char *measured_text(const struct run_record *record, const struct line_time *line);

/* "12,000" */
struct quantity format_runs(double count);

/* "20,000 x 300" */
const char *describe_extent(struct arena *arena, const struct measured_size *extent);

/* "reading files", "waiting for Spark", ... */
const char *wait_title(enum timed_kind kind);

/* "train.dml finished in 2.31 s" */
const char *record_title(struct arena *arena, const struct line_times *times);
