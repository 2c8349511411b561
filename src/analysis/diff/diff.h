/* What changed between two plans, and whether it is for the worse. */
#pragma once

#include "model/model.h"

/* The ways in which a plan can get worse. docs/regressions.md gives the conditions. */
enum regression {
    REGRESSION_NONE,
    REGRESSION_MOVED,   /* from local to distributed */
    REGRESSION_IN_LOOP, /* distributed work that a loop did not hold before */
    REGRESSION_MORE,    /* other distributed work that was added */
    REGRESSION_LOCAL_IN_LOOP,
    REGRESSION_TRIPS,
    REGRESSION_SPARSITY,
    REGRESSION_SHUFFLE,
    REGRESSION_PARFOR,
    REGRESSION_WORK,
    REGRESSION_MEMORY,
    REGRESSION_COUNT
};

struct regression_rule {
    const char *id;   /* "peak-memory"; for REGRESSION_NONE "plan-changed", which --exact minds */
    double tolerance; /* by default */
    const char *title;
};

extern const struct regression_rule regression_rules[REGRESSION_COUNT];

/* REGRESSION_NONE if none has that id. */
enum regression regression_named(const char *id);

/* The fraction by which the work, or the peak of memory, may grow in each way. */
struct tolerances {
    double of[REGRESSION_COUNT];
};

struct tolerances default_tolerances(void);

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
    ASPECT_WORK,  /* only that: it runs more often, or on other data */
    ASPECT_FACTS, /* see is_restated() */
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

/* A variable that has another name in the new plan, and is used as before. */
struct rename {
    symbol old, new; /* each of its own plan */
};

/* One side of a diff. Without a difference, nothing after the models is set. */
struct compared_plan {
    bool is_new;
    const struct compared_plan *other;
    const struct plan *plan;
    struct model *model;
    /* The same with the other's cores and stated facts, and with a script only if both have one:
     * work and memory are compared on equal terms. */
    struct model *judged;
    const struct call_graph *calls;
    /* Indices in the other plan, or NO_INDEX. */
    uint32_t *function_partners, *block_partners, *op_partners;
    bool *reaches_distributed; /* per function: it or a callee has distributed work */
    /* Only while the diff is made. */
    struct canonical_plan *canonical;
    const struct value_graph *graph; /* of the function at hand */
    uint32_t *node_partners;
    index_vec singles; /* its nodes without one, as far as match_graphs() has come */
    struct nesting nesting;
    struct map changes; /* see change_at() */
};

/* Why a higher peak of memory is no regression. */
enum peak_excuse { EXCUSE_NONE, EXCUSE_LOCAL_WORK, EXCUSE_LESS_WORK, EXCUSE_OTHER_FUNCTIONS };

typedef VEC(struct change) change_vec;

struct plan_diff {
    struct arena *arena;
    struct compared_plan old, new;
    struct tolerances tolerances;
    change_vec changes; /* worst first; none where fingerprints and stated facts agree */
    enum verdict verdict;
    VEC(struct rename) renames;
    struct map rename_of; /* by the old plan's function and name */
    enum peak_excuse peak_excuse;
    bool copies_differ; /* unoptimized ones, which have no changes of their own */
    /* Of the new plan, where it was edited: a call whose work is not weighed. Else NO_INDEX. */
    uint32_t hiding_call;
};

/* Both plans have hops, or neither. */
struct plan_diff *diff_plans(struct arena *arena, struct model *old, struct model *new,
                             struct tolerances tolerances);

/* The first eval() that can be reached and may run a function that the plan lacks, or NO_INDEX. */
uint32_t call_out_of_plan(struct model *model);

static inline bool change_has(const struct change *change, enum aspect aspect) {
    return (change->aspects & ASPECT_BIT(aspect)) != 0;
}

/* The plan that a change is shown in: the new one, unless it was removed. */
static inline const struct compared_plan *side_of(const struct plan_diff *diff,
                                                  const struct change *change) {
    return change->kind == CHANGE_REMOVED ? &diff->old : &diff->new;
}

static inline uint32_t index_in(const struct compared_plan *side, const struct change *change) {
    return side->is_new ? change->new : change->old;
}

static inline const struct operation *changed_op(const struct compared_plan *side,
                                                 const struct change *change) {
    return &side->plan->ops.items[index_in(side, change)];
}

static inline const struct memory_peak *peak_in(const struct compared_plan *side) {
    return &plan_memory(side->judged)->peak;
}

/* For a change with ASPECT_RECOMPILE. */
static inline bool is_now_recompiled(const struct plan_diff *diff, const struct change *change) {
    const struct plan *plan = diff->new.plan;
    return STATED_TRUE == (change->subject == SUBJECT_BLOCK
                               ? plan->blocks.items[change->new].recompile
                               : plan->functions.items[change->new].recompile);
}

/* Whether both scripts state that fact about these blocks or operations, and disagree. */
bool is_restated(const struct plan_diff *diff, enum assumption_kind kind, uint32_t old,
                 uint32_t new);

/* Whether it gives another size to a file that is read. */
bool is_resized_file(const struct plan_diff *diff, const struct change *change);

/* A plan without its noise, to be kept under version control. */

/* It has the same fingerprint, and write_raw_plan() prints it as a dump. Operations keep their
 * order, since the peak of memory depends on it. Of a script, `kept` has the entries to print. */
struct plan *baseline_of(struct arena *arena, const struct plan *plan);

/* Whether they have one fingerprint and budget, and keep the same of their scripts. */
bool baseline_stands_for(struct arena *arena, const struct plan *baseline, const struct plan *plan);

/* A hash of a plan's control structure and data flow that no compilation noise changes. */

/* "v1:" and 16 hexadecimal digits. Users store it: docs/regressions.md says what goes in. */
const char *plan_fingerprint(struct arena *arena, const struct plan *plan);
