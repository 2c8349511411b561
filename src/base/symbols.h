/* Interned strings: equal text has an equal number, counted up from 0, the empty string. */
#pragma once

#include <string.h>

#include "base/vec.h"

typedef uint32_t symbol;

struct symbol_entry {
    const char *text;
    uint32_t length;
};

struct symbol_slot {
    uint32_t hash;
    symbol name; /* 0: free */
};

struct symbols {
    struct arena *arena;
    VEC(struct symbol_entry) entries;
    struct symbol_slot *slots; /* NULL in a packed table, to which nothing can be added */
    uint32_t mask;
};

struct symbols symbols_create(struct arena *arena);

/* With room for `count`, which is a power of two. */
void symbols_init_for(struct symbols *symbols, struct arena *arena, uint32_t count);

/* `text` may hold any bytes. */
symbol symbols_intern(struct symbols *symbols, const char *text, size_t length);

/* The symbol, or 0 if this text was never interned. */
symbol symbols_find(const struct symbols *symbols, const char *text, size_t length);

static inline symbol symbols_add(struct symbols *symbols, const char *text) {
    return symbols_intern(symbols, text, strlen(text));
}

/* NUL-terminated, and valid as long as the arena. */
static inline const char *symbol_text(const struct symbols *symbols, symbol name) {
    return symbols->entries.items[name].text;
}

static inline uint32_t symbol_length(const struct symbols *symbols, symbol name) {
    return symbols->entries.items[name].length;
}
