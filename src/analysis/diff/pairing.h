/* Finding partners in two lists: by equal keys, or by aligning them. */
#pragma once

#include "base/base.h"

#define USED_UP (NO_INDEX - 1)

/* Indices that wait for a partner with an equal key. The last to be pushed is taken first. */
struct key_stacks {
    struct map tops; /* an index, or USED_UP */
    uint32_t *below;
    bool only_unique; /* a key that is pushed twice gives nothing */
};

static inline struct key_stacks key_stacks_create(struct arena *arena, uint32_t count,
                                                  bool only_unique) {
    return (struct key_stacks){{arena}, NEW_ARRAY(arena, uint32_t, count), only_unique};
}

static inline void key_stacks_push(struct key_stacks *stacks, uint64_t key, uint32_t index) {
    uint32_t top = map_get(&stacks->tops, key);
    stacks->below[index] = top == NO_INDEX ? USED_UP : top;
    map_put(&stacks->tops, key, stacks->only_unique && top != NO_INDEX ? USED_UP : index);
}

/* NO_INDEX if none waits. */
static inline uint32_t key_stacks_pop(struct key_stacks *stacks, uint64_t key) {
    uint32_t top = map_get(&stacks->tops, key);
    if (top >= USED_UP)
        return NO_INDEX;
    map_put(&stacks->tops, key, stacks->below[top]);
    return top;
}

enum { SKETCH_SIZE = 32 };

struct aligned_item {
    uint64_t hash;
    uint8_t kind, family; /* unequal ones pair only within a family other than 0 */
    /* The least hash of a feature in each bucket, or 0. Two sketches agree in about the share of
     * features that their items have in common. */
    uint16_t sketch[SKETCH_SIZE];
    const struct aligned_item *partner;
};

typedef VEC(struct aligned_item *) aligned_items;

/* Gives partners to items that are equal or alike, and keeps their order. */
void align(struct arena *arena, aligned_items old, aligned_items new);

/* Lines count from 1; 0 where that side has none. */
struct line_pair {
    uint32_t old, new;
    bool differs;
};

typedef VEC(struct line_pair) line_pair_vec;

/* Equal lines stand together; between them, lines pair up in their order. */
line_pair_vec pair_lines(struct arena *arena, string_vec old, string_vec new);
