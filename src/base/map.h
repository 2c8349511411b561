/* A hash map from 64-bit keys to indices. Set `arena` in a zeroed one to start. */
#pragma once

#include "base/arena.h"

struct map {
    struct arena *arena;
    struct map_slot *slots;
    uint32_t count, capacity;
};

/* NO_INDEX if absent. */
uint32_t map_get(const struct map *map, uint64_t key);

/* Adds or replaces. `value` is not NO_INDEX. */
void map_put(struct map *map, uint64_t key, uint32_t value);

/* Numbers keys as they first appear: a new one gets the count of those before it. */
uint32_t map_number(struct map *map, uint64_t key);

/* Empties the map in time proportional to what it held. */
void map_clear(struct map *map);

static inline uint64_t map_pair(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}
