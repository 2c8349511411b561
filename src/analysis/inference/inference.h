/* What a plan will do, found by running it on sizes in place of data: constants, shapes and
 * non-zeros are carried through blocks, branches, loops and calls. docs/memory.md has the model.
 * A function is followed once for each set of argument sizes, and the whole effort is bounded. */
#pragma once

#include "ir/plan.h"
#include "systemds/size_rules.h"

/* A loop whose trips nothing tells is taken to run this often, and a branch whose condition
 * depends on the data to be taken every other time. */
enum { ASSUMED_TRIPS = 10 };

/* How often something happens in the whole program. */
struct runs {
    double count;
    double in_sequence;     /* the same, divided by the workers of the parfor loops around it */
    double most;            /* if every branch that can be taken always were */
    uint32_t guessed_loops; /* around it, with ASSUMED_TRIPS; the most on any path of calls */
    bool assumed;           /* it rests on such an assumption, or on a bound of some loop's trips */
};

/* An operation on matrices with one set of sizes, in one calling shape of its function. */
struct execution {
    uint32_t op;
    uint32_t calling_shape; /* 0 in the main program; equal for one function with equal arguments */
    struct runs runs;
    const struct value *result;       /* the first; a scalar if there is none */
    const struct argument *arguments; /* as its size rule saw them; scalars as at the first run */
    uint32_t argument_count;
    struct range need;   /* its distinct inputs and its results, in bytes */
    double planned_need; /* as SystemDS will estimate that; INFINITY if it is unknown */
    double pinned;       /* what it holds on the driver at once, working memory included */
    bool in_place;
    bool is_distributed; /* once SystemDS has recompiled its block */
    bool is_fused;       /* its readers compute it on the fly, so that it never runs by itself */
    bool collects;       /* it is distributed, but leaves its result on the driver */
    double broadcast;    /* bytes that it sends through the driver to every executor */
    const struct execution *next; /* of the same operation, or NULL */
};

/* A loop with one number of trips, in one calling shape of its function. */
struct loop_trips {
    uint32_t block;
    uint32_t calling_shape;
    struct runs entries;
    double trips;   /* for each entry */
    double workers; /* 1 but for a parfor */
    /* KNOWN: literal bounds. INFERRED: constants and counters. WORST_CASE: it may end sooner.
     * UNKNOWN: `trips` is assumed. */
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

struct inference;

/* With the placements of the plan's own budget, or with everything on the driver. */
struct inference *infer_plan(struct arena *arena, const struct plan *plan, bool all_local);

/* Whether the plan was too large to follow to its end. */
bool inference_gave_up(const struct inference *inference);

/* Whether the plan shows that it was compiled with -exec spark. */
bool inference_found_forced_mode(const struct inference *inference);

/* The greatest need as it looks before the run, when a variable's non-zeros are not yet known. */
double largest_compiled_need(const struct inference *inference);

/* The budget below which a parfor may leave the driver; 0 if none runs. */
double parfor_budget(const struct inference *inference);

/* Whether a block lies where no run gets. */
bool inference_rules_out(const struct inference *inference, uint32_t block);

/* NULL for bookkeeping, for an operation on scalars only, and for one that was not reached. In a
 * function that nothing calls by name, the runs are 0. */
const struct execution *inferred_executions(const struct inference *inference, uint32_t op);

/* Those that have any, in the order in which they first run. */
const index_vec *executed_operations(const struct inference *inference);

/* The one that needs most, or NULL. */
const struct execution *largest_execution(const struct inference *inference, uint32_t op);

/* The largest matrix, frame or list that an operation makes or passes on; else NULL. */
const struct value *inferred_value(const struct inference *inference, uint32_t op);

/* NULL for a loop that was not reached. */
const struct loop_trips *inferred_trips(const struct inference *inference, uint32_t block);

/* How often a block's own operations run; 0 if it was not reached. */
struct runs inferred_block_runs(const struct inference *inference, uint32_t block);
