/* Where one plan does more work than the other, why, and whether that is enough to count. */
#pragma once

#include "analysis/diff/work_pairs.h"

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

struct work_balance {
    VEC(struct growth) growths; /* those past their tolerance */
    double share;               /* of the program's work that was added; negative if it fell */
    bool fell, is_level;
};

/* From the other side to `to`: with SIDE_OLD, it finds the improvements. */
struct work_balance balance_work(struct arena *arena, const struct plan_diff *diff,
                                 const struct work_pairs *pairs, enum side to,
                                 const struct tolerances *tolerances);
