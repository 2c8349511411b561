/* What changed between two plans, and whether it is for the worse. */
#pragma once

#include "analysis/diff/regressions.h"
#include "analysis/diff/renames.h"
#include "model/model.h"

enum change_kind { CHANGE_ADDED, CHANGE_REMOVED, CHANGE_CHANGED };

/* What a change's `old` and `new` index. */
enum change_subject {
    SUBJECT_OPERATION,
    SUBJECT_BLOCK,
    SUBJECT_FUNCTION,
    SUBJECT_CALL,   /* an edge of the call graph, where the operations do not name their callees */
    SUBJECT_MEMORY, /* the operations at the peaks, or NO_INDEX */
    SUBJECT_NAMES,  /* nothing: it stands for all renamed variables */
    SUBJECT_INPUTS, /* nothing: it stands for all files that have another size */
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
    ASPECT_WORK, /* only that: it runs more often, or on other data */
    ASPECT_COUNT
};

#define ASPECT_BIT(aspect) (1U << (aspect))

enum verdict { VERDICT_WORSE, VERDICT_NEUTRAL, VERDICT_BETTER, VERDICT_COUNT };

/* What a change is to the script's author. */
enum change_origin {
    ORIGIN_EDIT,
    ORIGIN_EFFECT,  /* what the compiler made of the edit */
    ORIGIN_RESIZED, /* a resized file, or what only follows from one */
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
    enum change_origin origin;
    /* The work that it adds or, where it is for the better, saves; else NULL. */
    const struct growth *growth;
    bool distributed; /* on either side */
    bool is_repeat;   /* bookkeeping that only repeats another change */
};

/* Without a difference, only the plans are set. */
struct compared_plan {
    struct model *model;
    /* The same with the other's cores, and with a script only if both have one: work and memory
     * are compared on equal terms. */
    struct model *judged;
    const struct call_graph *calls;
    const struct driver_memory *memory; /* MEMORY_BRIEF */
    /* Indices in the other plan, or NO_INDEX. Blocks and operations have partners only in
     * functions that changed. */
    uint32_t *function_partners, *block_partners, *op_partners;
    bool *function_changed;
    bool *reaches_distributed; /* per function: it or a callee has distributed work */
};

/* Why a higher peak of memory is no regression. */
enum peak_excuse { EXCUSE_NONE, EXCUSE_LOCAL_WORK, EXCUSE_LESS_WORK, EXCUSE_OTHER_FUNCTIONS };

struct plan_diff {
    struct compared_plan old, new;
    VEC(struct change) changes; /* worst first; none where the fingerprints are equal */
    enum verdict verdict;
    const struct renames *renames;
    enum peak_excuse peak_excuse;
    /* Of the new plan, where it was edited: a call whose work is not weighed. Else NO_INDEX. */
    uint32_t hiding_call;
};

/* Both plans have hops, or neither. */
struct plan_diff *diff_plans(struct arena *arena, struct model *old_model, struct model *new_model,
                             struct tolerances tolerances);

enum side { SIDE_OLD, SIDE_NEW, SIDE_COUNT };

static inline enum side other_side(enum side side) {
    return side == SIDE_OLD ? SIDE_NEW : SIDE_OLD;
}

static inline const struct compared_plan *diff_side(const struct plan_diff *diff, enum side side) {
    return side == SIDE_OLD ? &diff->old : &diff->new;
}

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
