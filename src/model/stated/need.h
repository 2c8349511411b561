/* The memory that one operation needs, and the budget that SystemDS holds it against. Bytes are
 * doubles, so that no dimensions overflow them; UNKNOWN where the dump does not tell. */
#pragma once

#include "ir/plan.h"
#include "systemds/heap.h"

static inline double shape_bytes(const struct shape *shape) {
    return matrix_bytes((double)shape->rows, (double)shape->cols, (double)shape->nonzeros);
}

/* The hop that an operand refers to, or NULL. */
static inline const struct operation *hop_input(const struct plan *plan,
                                                const struct operand *operand) {
    return operand_is_hop(operand) ? input_producer(plan, operand) : NULL;
}

/* A scalar prints as 0 x 0, or with unknown dimensions, no block size and no estimate. */
static inline bool hop_yields_scalar(const struct plan *plan, const struct operation *op) {
    const struct shape *shape = op_shape(plan, op);
    return (shape->rows == 0 && shape->cols == 0) ||
           (shape->rows < 0 && shape->cols < 0 && shape->block_sizes[0] <= 0 &&
            op_estimate(plan, op)->output <= 0);
}

/* Whether the operation's result is a scalar, or it has none. */
bool op_yields_scalar(const struct plan *plan, const struct operation *op);

/* Of the operation's result; 0 for a scalar. */
double op_result_bytes(const struct plan *plan, const struct operation *op);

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
