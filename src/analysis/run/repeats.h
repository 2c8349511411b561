/* How often a block runs, as far as the plan tells. */
#pragma once

#include "model/model.h"

struct repeats {
    double times;  /* in the whole run; negative if a loop's bounds or a caller are unknown */
    bool is_bound; /* a branch lies on the way, so `times` is only the most it can be */
};

/* One per plan->blocks, for the block's own operations. */
struct repeats *find_repeats(struct arena *arena, const struct plan *plan,
                             const struct call_graph *calls);
