/* Indices that wait for a partner with an equal key. The last to be pushed is taken first. */
#pragma once

#include "base/base.h"

#define USED_UP (NO_INDEX - 1)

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
