#include "base/base.h"

enum { FIRST_CAPACITY = 32 };

struct map_slot {
    uint64_t key;
    uint32_t value;
};

static struct map_slot *slot_of(const struct map *map, uint64_t key) {
    uint64_t hash = (key ^ key >> 32) * 0x9e3779b97f4a7c15U;
    for (uint32_t at = (uint32_t)(hash >> 32);; at++) {
        struct map_slot *slot = &map->slots[at & (map->capacity - 1)];
        if (slot->value == NO_INDEX || slot->key == key)
            return slot;
    }
}

static void grow(struct map *map) {
    struct map old = *map;
    if (old.capacity > UINT32_MAX / 2)
        arena_fail(map->arena, FAILURE_MEMORY, "out of memory: a map has outgrown 32-bit indices");
    uint32_t capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    map->slots = arena_resize(map->arena, NULL, capacity * sizeof *map->slots);
    map->capacity = capacity;
    memset(map->slots, 0xff, capacity * sizeof *map->slots);
    for (uint32_t at = 0; at < old.capacity; at++)
        if (old.slots[at].value != NO_INDEX)
            *slot_of(map, old.slots[at].key) = old.slots[at];
    arena_resize(map->arena, old.slots, 0);
}

uint32_t map_get(const struct map *map, uint64_t key) {
    return map->count ? slot_of(map, key)->value : NO_INDEX;
}

void map_put(struct map *map, uint64_t key, uint32_t value) {
    if (map->count >= map->capacity / 2)
        grow(map);
    struct map_slot *slot = slot_of(map, key);
    map->count += slot->value == NO_INDEX;
    *slot = (struct map_slot){key, value};
}

uint32_t map_number(struct map *map, uint64_t key) {
    if (map_get(map, key) == NO_INDEX)
        map_put(map, key, map->count);
    return map_get(map, key);
}

void map_clear(struct map *map) {
    if (!map->count)
        return;
    if (map->capacity > FIRST_CAPACITY && map->count < map->capacity / 8) {
        map->slots = arena_resize(map->arena, map->slots, 0);
        map->capacity = 0;
    } else {
        memset(map->slots, 0xff, map->capacity * sizeof *map->slots);
    }
    map->count = 0;
}
