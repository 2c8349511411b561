#include "base/base.h"

#include <sys/mman.h>

enum { LARGE_VECTOR = 1 << 20, STRETCH = 256 << 10, PAGE = 4096 };

/* One call for a stretch of pages costs far less than a fault for each. It may fail harmlessly. */
static void fault_in(char *start, const char *end) {
#ifdef MADV_POPULATE_WRITE
    start += -(uintptr_t)start % PAGE;
    if (start < end)
        madvise(start, (size_t)(end - start) / PAGE * PAGE, MADV_POPULATE_WRITE);
#endif
}

/* The next of four steps between two powers of two. */
static size_t round_up(size_t bytes) {
    size_t step = LARGE_VECTOR / 4;
    while (8 * step < bytes)
        step *= 2;
    return (bytes + step - 1) / step * step;
}

void *vec_grow(struct arena *arena, void *items, uint32_t *capacity, size_t wanted, size_t size) {
    if (wanted >= NO_INDEX)
        arena_fail(arena, FAILURE_MEMORY, "out of memory: a list has outgrown 32-bit indices");
    /* A large one gets its pages a stretch at a time, so that they are filled while still in the
     * cache. Its memory grows in larger steps, which only take addresses. */
    size_t old = *capacity;
    bool is_large = old * size >= LARGE_VECTOR;
    size_t grown = is_large ? old + STRETCH / size : old ? old * 2 : 4;
    if (grown < wanted || grown >= NO_INDEX)
        grown = wanted;
    items = arena_resize(arena, items, is_large ? round_up(grown * size) : grown * size);
    if (is_large)
        fault_in((char *)items + old * size, (char *)items + grown * size);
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
