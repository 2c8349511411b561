#include "base/vec.h"

#include <stdlib.h>

void *vec_grow(struct arena *arena, void *items, uint32_t *capacity, size_t wanted, size_t size) {
    if (wanted >= NO_INDEX)
        arena_fail(arena, FAILURE_MEMORY, "out of memory: a list has outgrown 32-bit indices");
    size_t grown = *capacity ? (size_t)*capacity * 2 : 4;
    if (grown < wanted || grown >= NO_INDEX)
        grown = wanted;
    items = arena_resize(arena, items, grown * size);
    *capacity = (uint32_t)grown;
    return items;
}

void sort_items(void *items, size_t count, size_t size,
                int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, size, compare);
}
