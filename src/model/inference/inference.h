/* What a plan will do, found by running it on sizes in place of data: constants, shapes and
 * non-zeros are carried through blocks, branches, loops and calls. docs/memory-model.md has the
 * model. A function is followed once for each set of argument sizes, and the whole effort is
 * bounded. */
#pragma once

#include "ir/script_info.h"
#include "systemds/size_rules.h"

/* A loop whose trips nothing tells is taken to run this often, and a branch whose condition
 * depends on the data to be taken every other time. */
enum { ASSUMED_TRIPS = 10 };

/* For its work, a dimension that stays unknown is taken to be this. */
#define ASSUMED_EXTENT 1000.0

/* How often something happens in the whole program. */
struct runs {
    double count;
    double in_sequence;     /* the same, divided by the workers of the parfor loops around it */
    double most;            /* if every branch that can be taken always were */
    uint32_t guessed_loops; /* around it, with ASSUMED_TRIPS; the most on any path of calls */
    bool assumed;           /* it rests on such an assumption, or on a bound of some loop's trips */
    basis basis;
};

/* Something that the data decides. */
struct assumption {
    /* By an input's path, or by a line's file and text; without a script's text, by its index. */
    uint64_t key;
    enum assumption_kind kind;
    double value;    /* the greatest, if its contexts differ */
    double most;     /* its bound, or INFINITY */
    bool is_settled; /* `value` is stated, and nothing rests on it */
    bool is_used;
    uint32_t op, block; /* its site, and NO_INDEX */
    const char *input;  /* the path, if it is about a file; else NULL */
    uint32_t shown_by;  /* of classes: an operation with as many rows or columns, or NO_INDEX */
    bool shown_in_cols;
    struct location location; /* where it arises */
    struct location source;   /* the user's line that leads there */
    double weight;            /* the share of the work or of the peak that rests on it */
};

typedef VEC(struct assumption) assumption_vec;

/* A value for the assumption with that key. */
struct settlement {
    uint64_t key;
    double value;
};

struct settlements {
    VEC(struct settlement) all;
    struct map index; /* by key */
};

/* An operation on matrices with one set of sizes, in one calling context of its function. */
struct execution {
    uint32_t op;
    uint32_t index; /* among all of the plan */
    uint32_t
        calling_context; /* 0 in the main program; equal for one function with equal arguments */
    struct runs runs;
    const struct value *result;       /* the first; a scalar if there is none */
    const struct argument *arguments; /* as its size rule saw them; scalars as at the first run */
    uint32_t argument_count;
    struct range need;            /* its distinct inputs and its results, in bytes */
    double planned_need;          /* as SystemDS will estimate that; INFINITY if it is unknown */
    double pinned;                /* what it holds on the driver at once, working memory included */
    const struct opcode *runs_as; /* the operator that a rewrite puts in its place, or NULL */
    bool in_place;
    bool is_never_sized; /* SystemDS does not learn its sizes, and leaves it on Spark */
    bool is_distributed; /* once SystemDS has recompiled its block */
    bool is_fused;       /* its readers compute it on the fly, so that it never runs by itself */
    bool collects;       /* it is distributed, but leaves its result on the driver */
    double broadcast;    /* bytes that it sends through the driver to every executor */
    /* Unless it is 0: below this budget it follows its input to Spark, where `followed` keeps it.
     */
    double follows_until;
    uint32_t followed;
    struct execution *next; /* of the same operation, or NULL */
};

static inline bool needs_more(const struct execution *execution, const struct execution *other) {
    if (execution->is_never_sized != other->is_never_sized)
        return execution->is_never_sized;
    if (execution->follows_until != other->follows_until)
        return execution->follows_until > other->follows_until;
    return execution->planned_need != other->planned_need
               ? execution->planned_need > other->planned_need
               : execution->need.likely > other->need.likely;
}

/* A loop with one number of trips, in one calling context of its function. */
struct loop_trips {
    uint32_t block;
    uint32_t calling_context;
    struct runs entries;
    double trips;   /* for each entry */
    double workers; /* 1 but for a parfor */
    /* KNOWN: literal bounds. INFERRED: constants and counters. WORST_CASE: it may end sooner.
     * ASSUMED: its bounds rest on a guess. UNKNOWN: nothing tells, so `trips` is one. */
    enum certainty certainty;
    const struct loop_trips *next; /* of the same loop, or NULL */
};

enum transfer_direction { TRANSFER_TO_DRIVER, TRANSFER_TO_CLUSTER };

struct transfer {
    struct range bytes;
    enum certainty certainty;
    uint32_t op;       /* the operation whose input has to move */
    uint32_t origin;   /* the operation that made the value; it may lie in another function */
    symbol name;       /* the variable that `op` reads; 0 for a hop's unnamed result */
    uint8_t direction; /* enum transfer_direction */
    bool repeats;      /* a loop makes the value anew, so it moves in every iteration */
};

struct parfor_memory {
    uint32_t block;
    double shared;           /* live on the driver, and made before the loop */
    struct range per_worker; /* the most that one iteration adds */
};
