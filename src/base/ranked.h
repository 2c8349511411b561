/* Indices in the order of a weight. */
#pragma once

#include "base/vec.h"

struct ranked {
    double weight;
    uint32_t index;
};

typedef VEC(struct ranked) ranked_vec;

/* For VEC_SORT. Equal ones come by index. */
static inline int heaviest_first(const void *left, const void *right) {
    const struct ranked *a = left, *b = right;
    return FIRST_ORDER(ORDER(b->weight, a->weight), ORDER(a->index, b->index));
}
