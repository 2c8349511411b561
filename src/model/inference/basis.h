/* Sets of assumptions. Equal sets have one number, so that equal values stay equal. */
#pragma once

#include "systemds/value.h"

struct bases {
    struct arena *arena;
    VEC(index_vec) sets; /* each in rising order */
    struct map set_index, unions;
};

void bases_init(struct bases *bases, struct arena *arena);

basis basis_of(struct bases *bases, uint32_t assumption, bool is_guess);
basis unite_different(struct bases *bases, basis a, basis b);

static inline basis unite(struct bases *bases, basis a, basis b) {
    return !a || !b || a / 2 == b / 2 ? a | b : unite_different(bases, a, b);
}

static inline const index_vec *members_of(const struct bases *bases, basis set) {
    return &bases->sets.items[set / 2];
}
