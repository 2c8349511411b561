/* What changed between two plans, and whether it is for the worse. */
#pragma once

#include "analysis/memory/driver_memory.h"

#define DEFAULT_TOLERANCE 0.1

enum change_kind { CHANGE_ADDED, CHANGE_REMOVED, CHANGE_CHANGED };

/* What a change's `old` and `new` index. */
enum change_subject {
    SUBJECT_OPERATION,
    SUBJECT_BLOCK,
    SUBJECT_FUNCTION,
    SUBJECT_CALL,   /* an edge of the call graph, where the operations do not name their callees */
    SUBJECT_MEMORY, /* the operations at the peaks, or NO_INDEX */
};

/* In what a CHANGE_CHANGED differs. */
enum aspect {
    ASPECT_EXEC,
    ASPECT_OPCODE, /* of a block, its kind */
    ASPECT_INPUTS, /* of a function, only how its blocks and equal values connect */
    ASPECT_LITERALS,
    ASPECT_OPTIONS, /* the callee, the outputs' names and a hop's flags too */
    ASPECT_SIZE,
    ASPECT_PLACE, /* it is in another loop or branch, or runs in another order */
    ASPECT_RECOMPILE,
    ASPECT_NAME,
    ASPECT_COUNT
};

#define ASPECT_BIT(aspect) (1U << (aspect))

enum verdict { VERDICT_WORSE, VERDICT_NEUTRAL, VERDICT_BETTER, VERDICT_COUNT };

/* Why a change is worse. */
enum regression {
    REGRESSION_NONE,
    REGRESSION_MOVED,   /* from local to distributed */
    REGRESSION_IN_LOOP, /* distributed work that a loop did not hold before */
    REGRESSION_MORE,    /* added distributed work, where less of it was removed */
    REGRESSION_MEMORY,
};

struct change {
    enum change_kind kind;
    enum change_subject subject;
    uint32_t old, new; /* NO_INDEX on the side that lacks it */
    unsigned aspects;  /* ASPECT_BITs */
    enum verdict verdict;
    enum regression regression;
    uint32_t loop_depth; /* loops around calls included */
    double bytes;        /* of an operation's result, or UNKNOWN */
    int work;            /* 1 where it adds distributed work, -1 where it removes some */
    bool distributed;    /* on either side */
    bool is_repeat;      /* bookkeeping that only repeats another change */
};

/* Without a difference, only `plan` is set. */
struct compared_plan {
    const struct plan *plan;
    const struct call_graph *calls;
    const struct driver_memory *memory; /* MEMORY_BRIEF */
    /* Indices in the other plan, or NO_INDEX. Blocks and operations have partners only in
     * functions that changed. */
    uint32_t *function_partners, *block_partners, *op_partners;
    bool *function_changed;
    bool *reaches_distributed; /* per function: it or a callee has distributed work */
};

struct plan_diff {
    struct compared_plan old, new;
    VEC(struct change) changes; /* worst first; none where the fingerprints are equal */
    bool
        peak_follows_local_work; /* it grew because work left the cluster, which is no regression */
};

/* Both plans have hops, or neither. Peak memory may grow by the fraction `tolerance`. */
struct plan_diff *diff_plans(struct arena *arena, const struct plan *old, const struct plan *new,
                             double tolerance);

static inline bool change_has(const struct change *change, enum aspect aspect) {
    return (change->aspects & ASPECT_BIT(aspect)) != 0;
}

/* The plan that a change is shown in: the new one, unless it was removed. */
static inline const struct compared_plan *side_of(const struct plan_diff *diff,
                                                  const struct change *change) {
    return change->kind == CHANGE_REMOVED ? &diff->old : &diff->new;
}

static inline uint32_t index_of(const struct change *change) {
    return change->kind == CHANGE_REMOVED ? change->old : change->new;
}

/* Whether `side`, which is diff->old or diff->new, has neither a count nor a closing line to show
 * that it is whole, and stops where the other plan goes on. */
bool plan_looks_cut(const struct plan_diff *diff, const struct compared_plan *side);
