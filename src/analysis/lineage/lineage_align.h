/* Pairs the steps of two long sequences, with few edits and in linear time. */
#pragma once

#include "base/vec.h"

enum likeness {
    UNLIKE,
    SIMILAR, /* may be paired, as one edit */
    ALIKE,
};

struct alignment_input {
    uint32_t old_count, new_count;
    enum likeness (*compare)(const void *context, uint32_t old_place, uint32_t new_place);
    const void *context;
};

/* For each old place its new one, ascending, or NO_INDEX. The edits are the fewest possible
 * unless there are thousands, when they are chosen a stretch at a time. */
uint32_t *align_steps(struct arena *arena, struct alignment_input input);
