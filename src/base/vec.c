#include "base/base.h"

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

uint32_t first_item_from(const void *items, uint32_t count, size_t size, size_t offset,
                         uint32_t key) {
    uint32_t low = 0, high = count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (*(const uint32_t *)((const char *)items + middle * size + offset) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
