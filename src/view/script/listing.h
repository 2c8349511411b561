/* A compiled script as its author wrote it, with what is known of each line beside it. */
#pragma once

#include "model/model.h"
#include "view/plan/describe.h"
#include "view/section_view.h"

/* A remark in a row of its own, under its line. */
struct line_note {
    enum tone tone;
    const char *text;
};

typedef VEC(struct line_note) line_note_vec;

/* What another command knows of the lines. */
struct listing_extras {
    const struct column *columns; /* they stand after the line's number */
    uint32_t column_count;
    /* Adds exactly one cell for each column. */
    void (*cells)(void *context, struct table *table, const struct line_facts *line);
    void (*notes)(void *context, struct arena *arena, const struct line_facts *line,
                  line_note_vec *notes); /* may be NULL */
    void *context;
    bool replaces_plan; /* leave out the planned shape, size, place and notes */
};

/* The script, the functions of sourced files that it uses, and with `all` the built-in ones.
 * --function and --lines narrow it. `extras` may be NULL. */
void list_script(struct document *document, struct model *model, const struct view_options *options,
                 const struct listing_extras *extras);

/* Fails if the options ask for lines that there are not. Call it before writing anything. */
void check_listing(struct arena *arena, struct model *model, const struct view_options *options);

/* Unknown for the main program, and for a function that the plan does not use. */
struct location function_named(struct model *model, const char *name);

/* What the listing says of a line, for other views of it. Each text may be "". */
struct line_words {
    const char *shape, *size;
    const char *location; /* "SPARK", "GPU", ...; "" on the driver */
    line_note_vec notes;
};

struct line_words describe_line(struct arena *arena, struct describer *describer,
                                struct model *model, const struct line_facts *line);

/* "X %*% w needs 149 GB, 13 times the budget; 1 more there". Without `is_exact` it holds for all
 * budgets at which the cause is the same. */
const char *describe_line_spark(struct arena *arena, struct describer *describer,
                                struct model *model, const struct line_spark *spark, double budget,
                                bool is_exact);
