/* What stands beside the lines of a script on the page. */
#pragma once

#include "view/script/listing.h"

struct margin {
    struct line_words words;
    const char *cost; /* "1.20 s", or "" */
    double share;     /* of the whole cost, from 0 to 1 */
    uint32_t lead;    /* the operation that stands for the line, or NO_INDEX */
};

struct margins {
    const struct plan *plan;
    struct describer *describer;
    const struct script_lines *lines;
    const char *cost_meaning; /* "measured time", or NULL if lines have no cost */
};

/* For a plan that has a script. */
struct margins margins_of(struct arena *arena, const struct plan *plan);

struct margin margin_at(struct arena *arena, const struct margins *margins, struct place place);
