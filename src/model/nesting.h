/* The loops around each block, by way of the call through which its function runs most often. */
#pragma once

#include "model/handle.h"

struct nest {
    uint32_t loop; /* the innermost, perhaps in a caller or the block itself; or NO_INDEX */
    uint32_t loops, parfors;
};

struct nesting {
    struct model *model;
    struct nest *blocks;
    uint32_t *calls; /* per function, that call; NO_INDEX for none. They form no cycle. */
};

struct nesting nesting_of(struct arena *arena, struct model *model);

static inline struct nest nest_of_op(const struct nesting *nesting, uint32_t op) {
    return nesting->blocks[nesting->model->plan->ops.items[op].block];
}

/* What lies around a block, without the block itself. */
struct nest nest_around(const struct nesting *nesting, uint32_t block);
