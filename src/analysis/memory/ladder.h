/* At which budget each hop would move: SystemDS's rules for choosing an execution type, solved for
 * the budget. */
#pragma once

#include "analysis/memory/need.h"

/* The distributed hops that become local at one budget. */
struct rung {
    double budget; /* bytes; heap_mb_for() gives the heap */
    index_vec ops; /* those that compute or write; no TRead, TWrite or PRead */
};

struct ladder {
    const struct plan *plan;
    /* Per operation, in bytes: a hop is local at this budget or more, and distributed below it.
     * 0: at any budget. INFINITY: at none. UNKNOWN: no prediction, as for a hop that is neither. */
    double *local_from;
    VEC(struct rung) rungs; /* by rising budget */
    index_vec stuck;        /* the distributed hops, as in a rung, that no heap makes local */
    double local_heap_mb;   /* the smallest heap that makes all local; UNKNOWN if any is stuck */
    enum exec_type remote;  /* where a local hop would go */
    bool single_node;       /* compiled without a cluster, so that nothing ever moves */
};

/* NULL unless the plan has hops and a budget. Unoptimized copies are on no rung. */
struct ladder *ladder_of(struct arena *arena, const struct plan *plan);

/* Where the hop would run with that budget in bytes; EXEC_NONE if there is no prediction. */
enum exec_type ladder_predict(const struct ladder *ladder, uint32_t op, double budget);

/* Whether a hop's move is worth telling: it computes or writes, outside an unoptimized copy. */
bool ladder_lists(const struct plan *plan, const struct operation *op);
