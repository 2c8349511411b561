#include "ir/redact/numbering.h"

struct numbering begin_numbering(struct arena *arena, const char *prefix) {
    struct numbering numbering = {.prefix = prefix};
    numbering.originals = symbols_create(arena);
    VEC_PUSH(arena, numbering.aliases, "");
    return numbering;
}

const char *numbered(struct numbering *numbering, const char *text) {
    if (!text)
        return NULL;
    struct arena *arena = numbering->originals.arena;
    symbol number = symbols_add(&numbering->originals, text);
    if (number == numbering->aliases.count)
        VEC_PUSH(arena, numbering->aliases, arena_format(arena, "%s%u", numbering->prefix, number));
    return numbering->aliases.items[number];
}
