/* Growable arrays owned by an arena. A zeroed one is empty; growing moves its items. */
#pragma once

#include "base/arena.h"

#define VEC(type)                                                                                  \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        uint32_t count, capacity;                                                                  \
    }

void *vec_grow(struct arena *arena, void *items, uint32_t *capacity, size_t wanted, size_t size);

#define VEC_RESERVE(arena, vec, wanted)                                                            \
    ((wanted) > (vec).capacity                                                                     \
         ? (void)((vec).items =                                                                    \
                      vec_grow(arena, (vec).items, &(vec).capacity, wanted, sizeof *(vec).items))  \
         : (void)0)

#define VEC_PUSH(arena, vec, ...)                                                                  \
    (VEC_RESERVE(arena, vec, (size_t)(vec).count + 1), (vec).items[(vec).count] = (__VA_ARGS__),   \
     (void)(vec).count++)

#define VEC_LAST(vec) ((vec).items[(vec).count - 1])

/* `item` points at each element in turn. The vector must not grow meanwhile. */
#define VEC_EACH(item, vec)                                                                        \
    for (__typeof__(*(vec).items) *(item) = (vec).items;                                           \
         (item) && (item) < (vec).items + (vec).count; (item)++)

/* The same for the elements from `first` up to `end`. */
#define VEC_RANGE(item, vec, first, end)                                                           \
    for (__typeof__(*(vec).items) *(item) = (vec).items ? (vec).items + (first) : NULL;            \
         (item) && (item) < (vec).items + (end); (item)++)

#define VEC_INDEX(vec, item) ((uint32_t)((item) - (vec).items))

/* qsort() that accepts an empty vector. It is not stable: break ties in `compare`. */
void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
#define VEC_SORT(vec, compare) sort_items((vec).items, (vec).count, sizeof *(vec).items, compare)

/* In items that rise by a uint32_t field: the first whose field is `key` or more, or else the
 * count. */
uint32_t first_item_from(const void *items, uint32_t count, size_t size, size_t offset,
                         uint32_t key);
#define VEC_FIRST_FROM(vec, field, key)                                                            \
    first_item_from((vec).items, (vec).count, sizeof *(vec).items,                                 \
                    offsetof(__typeof__(*(vec).items), field), key)

/* -1, 0 or 1, for comparison functions. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* The first of several comparisons that is no tie. */
#define FIRST_ORDER(...) first_order((int[]){__VA_ARGS__}, COUNT_OF(((int[]){__VA_ARGS__})))

static inline int first_order(const int *orders, size_t count) {
    while (--count && !*orders)
        orders++;
    return *orders;
}

static inline uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

typedef VEC(uint32_t) index_vec;
typedef VEC(const char *) string_vec;

/* For putting indices in the order of a weight. */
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
