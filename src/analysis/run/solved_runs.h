/* How often each block ran: the plan's trips and branches, fitted to the heavy hitters' counts. */
#pragma once

#include "analysis/run/sites.h"
#include "model/model.h"

/* A hitter, and the blocks of the run's plan that may have counted into it. */
struct counted_row {
    const struct hitter *hitter;
    uint32_t function; /* of the plan, for a function's row; else NO_INDEX */
    site_vec sites;
};

typedef VEC(struct counted_row) counted_row_vec;

/* For each block of the plan, the runs of its own operations. With `ended_early`, even trips that
 * the plan fixes may have been fewer. */
double *solve_runs(struct arena *arena, struct model *model, counted_row_vec rows,
                   bool ended_early);
