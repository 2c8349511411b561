/* A lineage trace as the lines of a short program. Its text and its picture both show these. */
#pragma once

#include "analysis/lineage/lineage_program.h"
#include "view/section_view.h"

enum listing_kind {
    LISTING_INPUT,     /* a = rand(...) */
    LISTING_INITIAL,   /* s = a, before the loop that carries s */
    LISTING_LOOP,      /* repeat 5000 */
    LISTING_VARYING,   /* i = {1, 2, 3} */
    LISTING_STATEMENT, /* s = s - 0.001 * a */
    LISTING_RESULT,    /* result = s, where the result is no statement of its own */
};

struct listing_line {
    enum listing_kind kind;
    uint32_t depth;
    uint32_t item;           /* the first that it stands for */
    uint32_t step;           /* NO_INDEX for an input or the result */
    const char *name, *text; /* either may be NULL */
    uint32_t first_read, read_count;
    bool in_focus;
};

struct lineage_listing {
    const struct lineage_program *program;
    VEC(struct listing_line) lines;
    index_vec reads; /* the lines whose values a line uses */
};

enum listing_style {
    LISTING_FOR_TEXT,
    LISTING_FOR_PICTURE, /* short lines, and one for each heavy operation and each variable */
};

struct listing_request {
    enum listing_style style;
    bool unfolded;     /* a line for every operation */
    const bool *focus; /* per item: these get lines of their own; or NULL */
    const bool *kept;  /* per item, or NULL for all */
};

struct lineage_listing *lineage_listing(struct arena *arena, const struct lineage_values *values,
                                        struct listing_request request);

/* The line as one string. */
const char *listing_line_text(struct arena *arena, const struct listing_line *line);

/* What to note beside a line, or NULL: "recomputed in 4 of 5 runs". */
const char *listing_line_remark(struct arena *arena, const struct lineage_listing *listing,
                                const struct listing_line *line);
