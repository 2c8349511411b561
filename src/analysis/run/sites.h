/* The blocks that a heavy hitter may come from. block_times.h divides its time among them. */
#pragma once

#include "analysis/run/hitters.h"
#include "analysis/run/repeats.h"
#include "model/model.h"

/* One block's operations of that opcode, or its calls of that function. */
struct site {
    struct model *model; /* the run's, or a recompiled block where that has no candidate */
    uint32_t op;         /* the first in the block */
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

struct site_finder;

/* Takes one pass over the run's plans. */
struct site_finder *site_finder_create(struct arena *arena, const struct run *run);

/* Deepest in loops first, then most often run, but cheap ones last. Empty if it is in no block. */
site_vec find_sites(struct site_finder *finder, const struct hitter *hitter);

/* The function of the run's plan that a HITTER_FUNCTION names; NO_INDEX if none or several do. */
uint32_t hitter_function(const struct site_finder *finder, const struct hitter *hitter);
