/* The time of each block of a run. A record has measured it. From a plain log it is an estimate:
 * each heavy hitter's time is shared among its sites, by their work times their solved runs. */
#pragma once

#include "analysis/run/hitters.h"

/* How often a block runs, as far as the plan tells. */
struct repeats {
    double times;  /* in the whole run; negative if a loop's bounds or a caller are unknown */
    bool is_bound; /* a branch lies on the way, so `times` is only the most it can be */
};

/* One per plan->blocks, for the block's own operations. */
struct repeats *find_repeats(struct arena *arena, const struct plan *plan,
                             const struct call_graph *calls);

/* One block's operations of a hitter's opcode, or its calls of that function. */
struct site {
    struct model *model; /* the run's, or a recompiled block where that has no candidate */
    uint32_t block, op;  /* the first of them in the block */
    uint32_t op_count;
    uint32_t loop_depth;    /* the loops around calls included */
    struct repeats repeats; /* of all `op_count` operations together */
    bool is_replanned;      /* it matches only if recompilation moved it, as mapmm to ba+* */
    bool is_fused;          /* or only if recompilation made the opcode from others of its class */
    /* The function around it, where that took under a tenth of the row's time; else NULL. */
    const struct hitter *cheap_in;
    double runs, seconds; /* estimated by block_times_of(); else UNKNOWN */
};

typedef VEC(struct site) site_vec;

static inline const struct operation *site_op(const struct site *site) {
    return &site->model->plan->ops.items[site->op];
}

/* A hitter, and the blocks that may have counted into it. */
struct counted_row {
    const struct hitter *hitter;
    site_vec sites;
};

typedef VEC(struct counted_row) counted_row_vec;

/* Each hitter's sites: deepest in loops first, then most often run, but cheap ones last. */
counted_row_vec find_sites(struct arena *arena, const struct run *run,
                           const struct hitters *hitters);

/* For each block of the plan, the runs of its own operations: its trips and branches, fitted to the
 * rows' counts. With `ended_early`, even trips that the plan fixes may have been fewer. */
double *solve_runs(struct arena *arena, struct model *model, counted_row_vec rows,
                   bool ended_early);

struct block_time {
    const char *function;           /* its key */
    uint32_t first_line, last_line; /* 0 where unknown */
    uint32_t block;                 /* of the run's plan; NO_INDEX from a record */
    double seconds;                 /* exclusive; summed over threads, if the hitters are */
    double runs;
    const struct hitter *heaviest; /* the row that gave it most; NULL from a record */
};

struct block_times {
    VEC(struct block_time) blocks; /* those with any time, slowest first */
    double seconds;                /* their sum */
    double unplaced_seconds;       /* of rows that have no site in the plan */
    counted_row_vec rows;          /* in the order of the hitters; their sites have `seconds` */
    const double *runs; /* per block of the plan; NULL from a record, or without a plan */
};

/* Empty without heavy hitters. */
struct block_times *block_times_of(struct arena *arena, const struct run *run,
                                   const struct hitters *hitters);

/* The most likely first. `hitter` is one of those that the times were made from. */
static inline site_vec timed_sites(const struct block_times *times, const struct hitter *hitter) {
    return times->rows.items[hitter - times->rows.items->hitter].sites;
}
