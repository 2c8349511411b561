/* Where one plan does more work than the other, why, and whether that is enough to count. */
#pragma once

#include "analysis/diff/diff.h"

/* Runs, or their cost, counted in several ways. */
struct amounts {
    double most; /* if every branch were taken */
    double expected;
    /* Loops of unknown length are also tried ten times as long, since work that is moved out of one
     * may pay only then. */
    double if_long;
    double sure;   /* the part of `most` that needs no assumption */
    double modest; /* if each loop that may stop early is long, but not as long as a generous cap */
};

/* Like tasks of one plan, taken together. */
struct pile {
    struct task task; /* the one that runs most often */
    struct nest nest; /* of that */
    struct work once; /* of one run */
    double cost_once;
    struct amounts runs;      /* of them all */
    unsigned guessed_extents; /* a bit for the rows and the columns of each input and the result */
    bool has_unknown_place;   /* that depends on a size that only the run can tell */
    bool is_paired;
};

/* One is NULL where the other has no partner. */
struct work_pair {
    const struct pile *old, *new;
};

static inline const struct pile *pile_in(const struct compared_plan *side, struct work_pair pair) {
    return side->is_new ? pair.new : pair.old;
}

struct work_pairs {
    VEC(struct work_pair) pairs; /* without the tasks that both plans have alike */
    struct amounts shared;       /* the cost of those */
};

struct work_pairs pair_work(const struct plan_diff *diff);

static inline double extent_density(struct extent extent) {
    return extent.nonzeros / fmax(1, extent.rows * extent.cols);
}

/* The same for the local and the distributed forms of an operator: ba+* and mapmm, - and map-. */
uint64_t family_key(const struct opcode *opcode);

/* Its input with the most cells; all 0 if it has none. */
struct extent largest_input(const struct workload *load);

/* Work that grew for one reason, blamed on one operation or loop of the plan that has more. */
struct growth {
    enum regression regression;
    enum change_subject subject; /* SUBJECT_OPERATION or SUBJECT_BLOCK */
    uint32_t blamed, partner;    /* the latter in the other plan, or NO_INDEX */
    double before, after;        /* the cost of all that it affects, if every branch were taken */
    double sure_added;           /* the part of that growth which rests on no assumption */
    struct work_pair pair;       /* the part that grew most */
    double pair_added;
    bool repeats;               /* it runs more often, rather than doing more each time */
    double trips_before, trips; /* of a blamed loop; UNKNOWN where they are assumed */
    double workers;             /* that a parfor had */
};

static inline double work_added(const struct growth *growth) {
    return growth ? growth->after - growth->before : 0;
}

struct work_balance {
    VEC(struct growth) growths; /* those past their tolerance */
    double share;               /* of the program's work that was added; negative if it fell */
    bool fell, is_level;
};

/* From the other side to `to`: towards the old plan, it finds the improvements. */
struct work_balance balance_work(const struct plan_diff *diff, const struct work_pairs *pairs,
                                 const struct compared_plan *to);
