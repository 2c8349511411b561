/* The memory that one operation needs, and the budget that SystemDS holds it against. */
#pragma once

#include "model/stated/size.h"
#include "systemds/heap.h"

/* The local budget in bytes, or UNKNOWN where the dump has no header. */
double plan_budget(const struct plan *plan);

/* A few matrices of unknown size take this much at the least, which is to say nothing. */
#define UNSIZED_BYTES 1000

/* Inputs, scratch space and result together. */
struct need {
    double bytes;  /* of the parts whose size is known */
    bool at_least; /* a part's size is unknown */
    enum certainty certainty;
};

struct need need_within(struct range bytes, bool stated);

/* The most that SystemDS itself takes a result for, or UNKNOWN: a hop's estimate, or the budget
 * where it chose the driver over a cluster. */
double op_result_bound(const struct plan *plan, const struct operation *op);

/* Whether a hop's total rests on known dimensions, and so holds at run time. */
bool hop_states_need(const struct plan *plan, const struct operation *op);

/* For an instruction of a script, SystemDS's own estimate, if it knew the sizes; else 0. UNKNOWN if
 * it will never learn them, once a loop has resized an argument of the function. */
int64_t compiled_need(const struct plan *plan, uint32_t op);

/* Like op_result_bytes(), but a hop's own estimate counts where it knows more than the shape:
 * a worst-case bound, or an inferred density. Never the whole-heap placeholder. */
double op_output_bytes(const struct plan *plan, const struct operation *op);

/* A hop's printed total, less any placeholder. For an instruction it sees only the inputs made in
 * its own block. */
struct need op_need(const struct plan *plan, const struct operation *op);

/* Whether it computes, and so needs memory: no bookkeeping, read, reblock, checkpoint, list, call
 * of a function, look at metadata or hop that is fused away. */
bool op_needs_memory(const struct plan *plan, const struct operation *op);
