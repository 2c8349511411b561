/* What stands beside the lines of a script on the page. */
#pragma once

#include "model/model.h"
#include "view/record/record_view.h"

struct line_figure {
    const char *words[3]; /* its name, and how it was measured and estimated; these may be "" */
};

struct margin {
    struct line_words words;
    const char *cost; /* "1.20 s", or "" */
    double share;     /* of the whole cost, from 0 to 1 */
    const char *runs; /* "200 runs; 3.1 s with all that it starts", or "" */
    uint32_t lead;    /* the operation that stands for the line, or NO_INDEX */
    VEC(struct line_figure) contrasts;
    const char *estimated_size; /* of a measured result, or "" */
};

struct margins {
    struct model *model;
    struct describer *describer;

    /* NULL unless it was measured. In the user's files, a built-in counts on its call. */
    const struct line_times *times, *builtin_times;
    struct location stop; /* where a run stopped, in the user's own files */
    double whole_cost;
    const char *cost_meaning; /* "measured time", or NULL if lines have no cost */
};

/* For a plan that has a script. */
struct margins margins_of(struct arena *arena, struct model *model);

struct margin margin_at(struct arena *arena, const struct margins *margins,
                        struct location location);

/* Where a measured run failed, as near as the plan allows; else NO_INDEX. */
uint32_t stopped_operation(const struct margins *margins);
