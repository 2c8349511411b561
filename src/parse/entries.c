#include "parse/entries.h"

void entries_init(struct entries *entries, struct arena *arena) {
    *entries = (struct entries){.arena = arena, .text = writer_to_memory(arena)};
}

size_t entries_seal(struct entries *entries) {
    write_repeated(entries->text, '\0', 2);
    return entries->text->length;
}

void entries_clear(struct entries *entries) {
    entries->text->length = 0;
    entries->all.count = entries->current = 0;
}

struct span entries_span(const struct entries *entries) {
    size_t start = entries->all.items[entries->current].start;
    size_t end = entries->current + 1 < entries->all.count
                     ? entries->all.items[entries->current + 1].start
                     : entries->text->length - 2;
    return (struct span){entries->text->buffer + start, end - start - 1};
}
