/* One function of a hop plan, reduced to the hops that handle matrices or call something. The
 * analyses of live memory pass over them several times, and most hops are scalar. */
#pragma once

#include "ir/plan.h"

struct hop_step {
    double bytes; /* of its result, or UNKNOWN */
    uint32_t op;
    uint32_t first_input, end_input; /* in `inputs` */
    uint32_t readers;
    symbol variable;  /* of a TRead or TWrite */
    uint8_t op_class; /* enum op_class */
    bool has_result;  /* a matrix, a frame or a list */
    bool fused;       /* its readers compute it on the fly from its inputs */
};

struct step_range {
    uint32_t first, end;
};

/* Set `arena` and `plan` in a zeroed one to start. */
struct hop_steps {
    struct arena *arena;
    const struct plan *plan;
    const struct function *function;
    VEC(struct hop_step) steps;
    index_vec inputs; /* earlier steps of the same block that have a result */
    VEC(struct step_range) blocks;
    index_vec step_of; /* private */
};

/* Forgets the function before. */
void hop_steps_load(struct hop_steps *steps, uint32_t function);

static inline struct step_range steps_of_block(const struct hop_steps *steps, uint32_t block) {
    return steps->blocks.items[block - steps->function->first_block];
}

/* Whether a hop's value counts: it is no scalar, and it is no print, write or call of a function.
 */
bool hop_has_result(const struct plan *plan, const struct operation *op);

/* The variable of a TRead, TWrite or PRead; else 0. */
symbol hop_variable(const struct plan *plan, const struct operation *op);
