#include "base/base.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    FIRST_SLOTS = 32,
    SHORT_TEXT = 16,
    PROBE_STEP = 127, /* odd, and past a run of a hundred numbered names */
    CACHE_LINE = 64,
};

static void rehash(struct symbols *symbols, size_t count) {
    struct symbol_slot *old = symbols->slots;
    struct symbol_slot *slots = arena_resize(symbols->arena, NULL, count * sizeof *slots);
    memset(slots, 0, count * sizeof *slots);
    for (size_t at = 0; old && at <= symbols->mask; at++) {
        if (!old[at].name)
            continue;
        size_t slot = old[at].hash & (count - 1);
        while (slots[slot].name)
            slot = (slot + PROBE_STEP) & (count - 1);
        slots[slot] = old[at];
    }
    arena_resize(symbols->arena, old, 0);
    symbols->slots = slots;
    symbols->mask = (uint32_t)(count - 1);
}

void symbols_init_for(struct symbols *symbols, struct arena *arena, uint32_t count) {
    *symbols = (struct symbols){.arena = arena};
    VEC_RESERVE(arena, symbols->entries, count);
    VEC_PUSH(arena, symbols->entries, (struct symbol_entry){.text = ""});
    rehash(symbols, 2 * (size_t)count);
}

struct symbols symbols_create(struct arena *arena) {
    struct symbols symbols;
    symbols_init_for(&symbols, arena, FIRST_SLOTS / 2);
    return symbols;
}

/* Nearly every name is short, and interning is a sixth of parsing: such a text is hashed and
 * compared as two words, which overlap where it is shorter than both. */
struct words {
    uint64_t head, tail;
};

static inline struct words words_of(const char *text, size_t length) {
    struct words words = {0};
    if (length >= sizeof words.head) {
        memcpy(&words.head, text, sizeof words.head);
        memcpy(&words.tail, text + length - sizeof words.tail, sizeof words.tail);
    } else if (length >= sizeof(uint32_t)) {
        uint32_t head, tail;
        memcpy(&head, text, sizeof head);
        memcpy(&tail, text + length - sizeof tail, sizeof tail);
        words = (struct words){head, tail};
    } else {
        words.head = (uint8_t)text[0] | (uint8_t)text[length / 2] << 8U;
        words.tail = (uint8_t)text[length - 1];
    }
    return words;
}

/* The last two bytes are only added, so that _mVar1200 to _mVar1299 lie side by side. */
static inline uint32_t hash_of(const char *text, size_t length) {
    uint32_t last = (uint8_t)text[--length];
    if (length)
        last += 10U * (uint8_t)text[--length];
    if (length > SHORT_TEXT)
        return (uint32_t)XXH3_64bits(text, length) + last;
    struct words words = length ? words_of(text, length) : (struct words){0};
    uint64_t hash = (words.head + length) * 0x9e3779b97f4a7c15U;
    hash = (hash ^ hash >> 32 ^ words.tail) * 0xd6e8feb86659fd93U;
    return (uint32_t)((hash ^ hash >> 32) * 0x9e3779b97f4a7c15U >> 32) + last;
}

/* The text's slot, or the free one where it belongs. Sets `hash`. */
static inline struct symbol_slot *slot_of(const struct symbols *symbols, const char *text,
                                          size_t length, uint32_t *hash) {
    struct words words = words_of(text, length);
    *hash = hash_of(text, length);
    for (uint32_t at = *hash;; at += PROBE_STEP) {
        struct symbol_slot *slot = &symbols->slots[at & symbols->mask];
        /* Numbered names come in their order. */
        __builtin_prefetch(&symbols->slots[(at + CACHE_LINE / sizeof *slot) & symbols->mask]);
        if (!slot->name)
            return slot;
        const struct symbol_entry *entry = &symbols->entries.items[slot->name];
        if (slot->hash != *hash || entry->length != length)
            continue;
        struct words known = words_of(entry->text, length);
        if (known.head == words.head && known.tail == words.tail &&
            (length <= SHORT_TEXT || !memcmp(entry->text, text, length)))
            return slot;
    }
}

symbol symbols_find(const struct symbols *symbols, const char *text, size_t length) {
    for (symbol name = 1; !symbols->slots && name < symbols->entries.count; name++)
        if (symbol_length(symbols, name) == length &&
            !memcmp(symbol_text(symbols, name), text, length))
            return name;
    uint32_t hash;
    return length && symbols->slots ? slot_of(symbols, text, length, &hash)->name : 0;
}

symbol symbols_intern(struct symbols *symbols, const char *text, size_t length) {
    if (!length)
        return 0;
    uint32_t hash;
    struct symbol_slot *slot = slot_of(symbols, text, length, &hash);
    if (slot->name)
        return slot->name;
    symbol name = symbols->entries.count;
    const char *copy = arena_copy(symbols->arena, text, length);
    VEC_PUSH(symbols->arena, symbols->entries, (struct symbol_entry){copy, (uint32_t)length});
    *slot = (struct symbol_slot){hash, name};
    if (name > symbols->mask / 2)
        rehash(symbols, ((size_t)symbols->mask + 1) * 2);
    return name;
}
