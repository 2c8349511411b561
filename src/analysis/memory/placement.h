/* Why an operation is distributed, and at which budget a hop would move: SystemDS's rules for
 * choosing an execution type, solved for the budget. */
#pragma once

#include "analysis/memory/need.h"

enum reason_kind {
    REASON_NONE, /* it is not distributed */
    REASON_OVER_BUDGET,
    REASON_UNKNOWN_SIZE,
    REASON_FOLLOWS_INPUT,
    REASON_DIMENSIONS,  /* more rows or columns than a local matrix can have */
    REASON_LOADS,       /* a reblock or checkpoint instruction, which no budget removes */
    REASON_UNEXPLAINED, /* it fits: the execution mode forces it, or the dump has no budget */
};

struct reason {
    enum reason_kind kind;
    struct need need;
    double excess;  /* REASON_OVER_BUDGET: bytes above the budget */
    uint32_t input; /* REASON_FOLLOWS_INPUT: the distributed operation that it follows */
};

/* For hops and instructions. `need` is from op_need() or driver_need(). */
struct reason why_distributed(const struct plan *plan, const struct operation *op,
                              struct need need);

/* As JSON spells it: "over-budget", "unknown-size", "follows-input", ...; NULL for REASON_NONE. */
const char *reason_name(enum reason_kind kind);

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
