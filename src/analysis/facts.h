/* All that is known of a plan beyond its text. Views, findings and checks ask here and derive
 * nothing themselves, so they cannot disagree. Each fact is computed on first use and lives as
 * long as the plan, which must not change afterwards.
 *
 * To add one: a field in `struct facts`, and a function like plan_calls(). */
#pragma once

#include "analysis/calls.h"
#include "analysis/memory/heaps.h"
#include "analysis/memory/parallelism.h"
#include "analysis/script/lines.h"
#include "analysis/work/program_work.h"

/* Of the whole plan. */

const struct call_graph *plan_calls(const struct plan *plan);

/* Shapes, trips and runs: see "analysis/inference/inference.h". */
const struct inference *plan_inference(const struct plan *plan);

const struct driver_memory *plan_memory(const struct plan *plan);

/* NULL where nothing can be said of other heaps. */
const struct heap_steps *plan_heap_steps(const struct plan *plan);

const struct heaps *plan_heaps(const struct plan *plan);

const struct parallelism *plan_parallelism(const struct plan *plan);

/* The estimated work of the whole program, and in `of_op` each operation's part. */
const struct program_work *plan_work(const struct plan *plan);

/* NULL unless the plan has a script. */
const struct sources *plan_sources(const struct plan *plan);

/* For the runtime plan of a compiled script. */
const struct script_lines *plan_lines(const struct plan *plan);

/* The lines of the user's files that a block, or an operation, answers to; unknown without a
 * script. Those of a built-in function answer to its call. */
struct place source_of_block(const struct plan *plan, uint32_t block);
struct place source_of(const struct plan *plan, uint32_t op);

struct distributed_work {
    uint32_t count;
    /* They add up to `count`, but for REASON_LOADS: those instructions are no work. */
    uint32_t by_reason[REASON_UNEXPLAINED + 1];
};

struct distributed_work plan_distributed_work(const struct plan *plan);

/* What another budget, in bytes, does to the work. */
struct what_if {
    index_vec moves;      /* the operations that change place */
    uint32_t distributed; /* the distributed work then */
    uint32_t
        recompiled; /* of the work that the dump distributes, what is local at its own budget */
};

struct what_if plan_what_if(struct arena *arena, const struct plan *plan, double budget);

/* Of one operation, by its index in plan->ops. */

/* Its largest result, with inferred dimensions and non-zeros; NULL if it was not followed. */
const struct value *value_of(const struct plan *plan, uint32_t op);

/* The size of its result: 0 for a scalar, else perhaps UNKNOWN. */
double bytes_of(const struct plan *plan, uint32_t op);

/* How sure that is. */
enum certainty certainty_of_size(const struct plan *plan, uint32_t op);

static inline bool is_worst_case(const struct plan *plan, uint32_t op) {
    return certainty_of_size(plan, op) == CERTAINTY_WORST_CASE;
}

/* Inputs, scratch space and result together. */
struct need need_of(const struct plan *plan, uint32_t op);

/* Why it is distributed. */
struct reason reason_of(const struct plan *plan, uint32_t op);

/* Where it would run with that budget in bytes; EXEC_NONE if there is no prediction. */
enum exec_type place_at(const struct plan *plan, uint32_t op, double budget);

/* The same before any recompilation, as a hop plan at that budget would print it. */
enum exec_type compiled_place_at(const struct plan *plan, uint32_t op, double budget);

/* The budget from which it runs locally: see local_from(). */
double local_from_of(const struct plan *plan, uint32_t op);

/* The smallest heap at which it is local; UNKNOWN if the heap does not decide that. */
double local_heap_mb_of(const struct plan *plan, uint32_t op);

/* The loops around it, those around the calls that lead to it included. */
uint32_t loops_around(const struct plan *plan, uint32_t op);

/* Whether it computes or writes, wherever it runs. Bookkeeping, reads, reblocks, checkpoints and
 * hops that are fused away do not, nor does anything in an unoptimized copy. */
bool is_work(const struct plan *plan, uint32_t op);

/* "Distributed work" is this, in every output. "Distributed" alone goes by the execution type, as
 * SystemDS counts: see `struct counts`. */
bool is_distributed_work(const struct plan *plan, uint32_t op);

/* Whether that work is still distributed once SystemDS has recompiled it, and is ever reached. */
bool is_distributed_when_run(const struct plan *plan, uint32_t op);

struct spark_use {
    uint32_t count;     /* of those operations */
    uint32_t undecided; /* among them, with a size that only the run can tell */
};

struct spark_use plan_spark_use(const struct plan *plan);

/* Frees the facts and all that they point to, for a caller that goes through many plans. */
void forget_facts(const struct plan *plan);
