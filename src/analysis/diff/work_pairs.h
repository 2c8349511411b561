/* The work of two plans side by side. Operations are paired by what they compute on which sizes,
 * so that it does not matter which function holds them. */
#pragma once

#include "analysis/diff/diff.h"
#include "model/model.h"

/* Like tasks of one plan, taken together. */
struct pile {
    struct task task; /* the one that runs most often */
    struct work once; /* of one run */
    double cost_once;
    double runs, most; /* of them all: as expected, and if every branch were taken */
    /* The part of `most` that needs no assumption, and its runs if each loop that may stop early
     * is long, but not as long as a generous cap allows. */
    double sure, modest;
    unsigned guessed_extents; /* a bit for the rows and the columns of each input and the result */
    bool has_unknown_place;   /* that depends on a size that only the run can tell */
};

/* A side is NULL where the other has no partner. */
struct work_pair {
    const struct pile *sides[SIDE_COUNT];
};

struct work_pairs {
    struct nesting nestings[SIDE_COUNT];
    VEC(struct work_pair) pairs; /* without the tasks that both plans have alike */
    double shared_cost;          /* of those, if every branch were taken */
    double shared_cost_if_long, sure_shared_cost;
    /* Per operation, its entry in diff->changes, or NO_INDEX. */
    uint32_t *change_of_op[SIDE_COUNT];
};

struct work_pairs pair_work(struct arena *arena, const struct plan_diff *diff);

/* Loops of unknown length are also tried ten times as long, since work that is moved out of one
 * may pay only then. This is how much more often a task would run. */
static inline double stretch_of(const struct task *task) {
    return pow(10, fmin(task->runs.guessed_loops, 6));
}

/* Its input with the most cells; all 0 if it has none. */
struct extent largest_input(const struct workload *load);
