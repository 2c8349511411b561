#include "base/symbols.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_SLOTS = 64 };

static void rehash(struct symbols *symbols, size_t slots) {
    symbols->slots = arena_resize(symbols->arena, symbols->slots, slots * sizeof(symbol));
    memset(symbols->slots, 0, slots * sizeof(symbol));
    symbols->mask = (uint32_t)(slots - 1);
    for (symbol name = 1; name < symbols->entries.count; name++) {
        uint32_t slot = symbols->entries.items[name].hash & symbols->mask;
        while (symbols->slots[slot])
            slot = (slot + 1) & symbols->mask;
        symbols->slots[slot] = name;
    }
}

void symbols_init(struct symbols *symbols, struct arena *arena) {
    *symbols = (struct symbols){.arena = arena};
    VEC_PUSH(arena, symbols->entries, (struct symbol_entry){.text = ""});
    rehash(symbols, FIRST_SLOTS);
}

static inline symbol *slot_of(const struct symbols *symbols, const char *text, size_t length,
                              uint32_t hash) {
    for (uint32_t slot = hash & symbols->mask;; slot = (slot + 1) & symbols->mask) {
        symbol name = symbols->slots[slot];
        const struct symbol_entry *entry = &symbols->entries.items[name];
        if (!name ||
            (entry->hash == hash && entry->length == length && !memcmp(entry->text, text, length)))
            return &symbols->slots[slot];
    }
}

symbol symbols_find(const struct symbols *symbols, const char *text, size_t length) {
    return length ? *slot_of(symbols, text, length, (uint32_t)XXH3_64bits(text, length)) : 0;
}

symbol symbols_intern(struct symbols *symbols, const char *text, size_t length) {
    if (!length)
        return 0;
    uint32_t hash = (uint32_t)XXH3_64bits(text, length);
    symbol *slot = slot_of(symbols, text, length, hash);
    if (*slot)
        return *slot;
    symbol name = symbols->entries.count;
    const char *copy = arena_copy(symbols->arena, text, length);
    VEC_PUSH(symbols->arena, symbols->entries, (struct symbol_entry){copy, (uint32_t)length, hash});
    *slot = name;
    if (name > symbols->mask / 2)
        rehash(symbols, ((size_t)symbols->mask + 1) * 2);
    return name;
}
