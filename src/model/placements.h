/* Where each operation runs at any budget, and why. Budgets are in bytes. */
#pragma once

#include "model/operations.h"
#include "systemds/placement.h"

/* Estimates and budgets print in whole MB. */
#define HALF_MB (MEGABYTE / 2)

/* Work that the plan prints as distributed. The released counts and limits mean this. */
bool planned_on_spark(const struct plan *plan, uint32_t op);
/* Work that is distributed when it runs, once SystemDS has recompiled it. */
bool expected_on_spark(struct model *model, uint32_t op);

/* The place that outputs show: of a dump as it is printed, of a script as it is expected. */
enum exec_type exec_of(struct model *model, uint32_t index);

/* Work that outputs show as distributed. */
static inline bool shown_on_spark(struct model *model, uint32_t op) {
    return exec_is_distributed(exec_of(model, op)) && is_work(model->plan, op);
}

/* It runs locally at this budget or more. 0: at any. INFINITY: at none that is known. UNKNOWN:
 * there is no prediction, as for a hop that is fused away or an operation that never runs. */
double local_from_of(struct model *model, uint32_t op);
/* The smallest heap at which it is local; UNKNOWN if the heap does not decide that. */
double local_heap_mb_of(struct model *model, uint32_t op);
/* Where it would run with that budget; EXEC_NONE if there is no prediction. */
enum exec_type exec_at(struct model *model, uint32_t op, double budget);
/* The same before any recompilation, as a hop plan at that budget would print it. */
enum exec_type compiled_exec_at(struct model *model, uint32_t op, double budget);

/* Whether the plan shows that it was compiled with -exec spark. */
bool is_forced_on_spark(struct model *model);

struct reason {
    enum reason_kind kind;
    struct need need;
    double excess;      /* REASON_OVER_BUDGET: bytes above the budget */
    uint32_t input;     /* REASON_FOLLOWS_INPUT: the distributed operation that it follows */
    bool becomes_local; /* REASON_UNKNOWN_SIZE: once SystemDS recompiles it with its sizes */
};

/* Why the plan prints it as distributed. */
struct reason planned_reason(struct model *model, uint32_t index);
/* Why exec_of() is distributed. */
struct reason reason_of(struct model *model, uint32_t op);

/* What keeps an operation away from the driver, at any budget. */
struct spark_cause {
    uint32_t op;
    double local_from, own_from; /* as in struct placement */
    enum reason_kind own_reason;
    uint32_t followed; /* an operation, or NO_INDEX */
    bool is_undecided; /* its size, or that of what it follows, is unknown */
    struct need need;
};

struct spark_cause cause_of(struct model *model, uint32_t op);
struct reason reason_at(const struct spark_cause *cause, double budget);

/* The work that is expected on Spark, in a plan or on a line. */
struct spark_use {
    uint32_t count;
    uint32_t undecided;       /* among them, for a size that only the run can tell */
    struct spark_cause cause; /* the likeliest, if there is any */
};

struct spark_use plan_spark_use(struct model *model);

struct spark_work {
    uint32_t count;
    /* They add up to `count`, but for REASON_LOADS: those instructions are no work. */
    uint32_t by_reason[REASON_UNEXPLAINED + 1];
};

/* What planned_on_spark() holds for, or with `as_shown` what shown_on_spark() does. */
struct spark_work count_spark_work(struct model *model, bool as_shown);

/* What another budget does to the work. */
struct what_if {
    index_vec moves;      /* the operations that change place */
    uint32_t distributed; /* the distributed work then */
    uint32_t recompiled;  /* of the work that is shown as distributed, what is local when it runs */
};

struct what_if plan_what_if(struct arena *arena, struct model *model, double budget);

/* The distributed work that becomes local at one budget. */
struct budget_step {
    double budget; /* heap_mb_for() gives the heap */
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
const struct heap_steps *plan_heap_steps(struct model *model);
