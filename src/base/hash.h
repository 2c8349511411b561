/* XXH3 of text and of numbers, the same on every platform. */
#pragma once

#include <endian.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/arena.h"

static inline uint64_t hash_text(const char *text) {
    return XXH3_64bits(text, strlen(text));
}

/* Leaves `numbers` in little-endian order. */
static inline uint64_t hash_numbers(uint64_t *numbers, size_t count) {
    for (size_t at = 0; at < count; at++)
        numbers[at] = htole64(numbers[at]);
    return XXH3_64bits(numbers, count * sizeof *numbers);
}

/* Of a sequence. A set is hashed by adding up its members' hashes. */
#define HASH(...) hash_numbers((uint64_t[]){__VA_ARGS__}, COUNT_OF(((uint64_t[]){__VA_ARGS__})))
