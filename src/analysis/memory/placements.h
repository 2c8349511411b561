/* Where each operation runs at any budget, and why: "systemds/placement.h" applied to a plan. */
#pragma once

#include "analysis/inference/inference.h"
#include "analysis/memory/need.h"
#include "base/units.h"
#include "systemds/placement.h"

/* Estimates and budgets print in whole MB. */
#define HALF_MB (MEGABYTE / 2)

/* Why an operation is distributed in the dump. */
struct reason {
    enum reason_kind kind;
    struct need need;
    double excess;      /* REASON_OVER_BUDGET: bytes above the budget */
    uint32_t input;     /* REASON_FOLLOWS_INPUT: the distributed operation that it follows */
    bool becomes_local; /* REASON_UNKNOWN_SIZE: once SystemDS recompiles it with its sizes */
};

/* Solves a block when it is first asked about. */
struct placements;

struct placements *placements_create(struct arena *arena, const struct plan *plan,
                                     const struct inference *inference);

struct reason why_distributed(struct placements *placements, uint32_t index);

/* In bytes: it runs locally at this budget or more. 0: at any. INFINITY: at none that is known.
 * UNKNOWN: there is no prediction, as for a hop that is fused away or an operation never run. */
double local_from(struct placements *placements, uint32_t op);

/* The same before any recompilation, as a hop plan at that budget would print it. */
double compiled_local_from(struct placements *placements, uint32_t op);

/* Where an operation that is local from `from` runs with that budget; EXEC_NONE if unknown. */
enum exec_type exec_at(const struct plan *plan, uint32_t index, double from, double budget);

/* The distributed work that becomes local at one budget. */
struct budget_step {
    double budget; /* bytes; heap_mb_for() gives the heap */
    index_vec ops;
};

struct heap_steps {
    VEC(struct budget_step) steps; /* by rising budget */
    index_vec stuck;               /* the distributed work that no heap is known to make local */
    double local_heap_mb; /* the smallest heap that makes all local; UNKNOWN if any is stuck */
    double known_heap_mb; /* the same for all that is not stuck */
    bool single_node;     /* compiled without a cluster, so that nothing ever moves */
};

/* NULL unless the plan has a budget. */
struct heap_steps *heap_steps_of(struct arena *arena, struct placements *placements);
