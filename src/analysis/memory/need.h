/* The memory that one operation needs, and the budget that SystemDS holds it against. */
#pragma once

#include "analysis/size.h"

/* SystemDS gives operations this part of the JVM's heap. */
#define BUDGET_SHARE 0.7

/* The local budget in bytes, or UNKNOWN where the dump has no header. */
double plan_budget(const struct plan *plan);

/* The smallest heap, in whole MB, whose budget is at least that many bytes. */
double heap_mb_for(double budget);

/* Inputs, scratch space and result together. */
struct need {
    double bytes;  /* of the parts whose size is known */
    bool at_least; /* a part's size is unknown */
};

static inline void need_add(struct need *need, double bytes) {
    if (bytes < 0)
        need->at_least = true;
    else
        need->bytes += bytes;
}

/* Whether an instruction's result must be sparse, although its non-zeros are not printed: were it
 * dense, SystemDS would not have made it locally. Its size is then unknown. */
bool result_must_be_sparse(const struct plan *plan, const struct operation *op,
                           const struct shape *shape);

/* Like op_result_bytes(), but a hop's own estimate counts where it knows more than the shape:
 * a worst-case bound, or an inferred density. Never the whole-heap placeholder. */
double op_output_bytes(const struct plan *plan, const struct operation *op);

/* A hop's printed total, less any placeholder. For an instruction it sees only the inputs made in
 * its own block: driver_need() in "analysis/memory/driver_memory.h" follows them across blocks. */
struct need op_need(const struct plan *plan, const struct operation *op);

/* Whether it computes, and so needs memory: no bookkeeping, read, reblock, checkpoint, list, call
 * of a function, look at metadata or hop that is fused away. */
bool op_needs_memory(const struct plan *plan, const struct operation *op);

/* Whether it is a call hop that stands for a built-in with several results, such as eigen. */
bool op_is_builtin_call(const struct plan *plan, const struct operation *op);
