/* Lines gathered for a scanner, each as one entry that may hold newlines. */
#pragma once

#include "base/vec.h"
#include "base/writer.h"

/* Ends each entry in `text`. No UTF-8 has this byte. */
#define ENTRY_END '\xff'

struct span {
    const char *text;
    size_t length;
};

struct entry {
    size_t start;
    uint32_t line;
};

struct entries {
    struct arena *arena;
    struct writer *text;
    VEC(struct entry) all;
    uint32_t current; /* the one being parsed */
};

void entries_init(struct entries *entries, struct arena *arena);

static inline size_t trimmed_length(const char *text, size_t length) {
    while (length && (text[length - 1] == ' ' || text[length - 1] == '\t'))
        length--;
    return length;
}

/* Add the entry's text to `text` between these two. */
static inline void entries_begin(struct entries *entries, uint32_t line) {
    VEC_PUSH(entries->arena, entries->all, (struct entry){entries->text->length, line});
}

/* A copy from a terminal pads its lines, so blanks at the end do not count. */
static inline void entries_end(struct entries *entries) {
    size_t start = VEC_LAST(entries->all).start;
    entries->text->length =
        start + trimmed_length(entries->text->buffer + start, entries->text->length - start);
    write_char(entries->text, ENTRY_END);
}

/* Ends `text` as yy_scan_buffer() wants it, and returns the size to give that. */
size_t entries_seal(struct entries *entries);
void entries_clear(struct entries *entries);

static inline uint32_t entries_line(const struct entries *entries) {
    return entries->all.items[entries->current].line;
}

static inline void entries_next(struct entries *entries) {
    entries->current += entries->current + 1 < entries->all.count;
}

/* The current entry, without its end. */
struct span entries_span(const struct entries *entries);

/* From the start of `first` to the end of `last`; an empty span counts for nothing. */
static inline struct span span_join(struct span first, struct span last) {
    if (!first.length)
        return last;
    return (struct span){first.text, (size_t)(last.text - first.text) + last.length};
}
