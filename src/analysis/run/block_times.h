/* The time of each block of a run. A record has measured it. From a plain log it is an estimate:
 * each heavy hitter's time is shared among its sites, by their work times their solved runs. */
#pragma once

#include "analysis/run/solved_runs.h"

struct block_time {
    const char *function;           /* its key */
    uint32_t first_line, last_line; /* 0 where unknown */
    uint32_t block;                 /* of the run's plan; NO_INDEX from a record */
    double seconds;                 /* exclusive; summed over threads, if the hitters are */
    double runs;
    const struct hitter *heaviest; /* the row that gave it most, or NULL */
};

struct block_times {
    bool is_measured;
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

/* As hitter_function(). */
static inline uint32_t timed_function(const struct block_times *times,
                                      const struct hitter *hitter) {
    return times->rows.items[hitter - times->rows.items->hitter].function;
}
