/* Text on its way into a scanner. */
#pragma once

#include "base/base.h"

/* Ends each entry in `text`. No UTF-8 has this byte. */
#define ENTRY_END '\xff'

struct entry {
    size_t start;
    uint32_t line;
};

/* Lines gathered for a scanner, each as one entry that may hold newlines. */
struct entries {
    struct arena *arena;
    struct writer *text;
    VEC(struct entry) all;
    uint32_t current; /* the one being parsed */
};

static inline void entries_init(struct entries *entries, struct arena *arena) {
    *entries = (struct entries){.arena = arena, .text = writer_to_memory(arena)};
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
static inline size_t entries_seal(struct entries *entries) {
    write_repeated(entries->text, '\0', 2);
    return entries->text->length;
}

static inline void entries_clear(struct entries *entries) {
    entries->text->length = entries->all.count = entries->current = 0;
}

static inline uint32_t entries_line(const struct entries *entries) {
    return entries->all.items[entries->current].line;
}

static inline void entries_next(struct entries *entries) {
    entries->current += entries->current + 1 < entries->all.count;
}

/* The current entry, without its end. */
static inline struct span entries_span(const struct entries *entries) {
    const struct entry *entry = &entries->all.items[entries->current];
    size_t end = entry < &VEC_LAST(entries->all) ? entry[1].start : entries->text->length - 2;
    return (struct span){entries->text->buffer + entry->start, end - entry->start - 1};
}

/* One line or message for a scanner. flex writes into its buffer and wants two NULs after it, so it
 * scans a copy, while tokens point into the original. */
struct scanned_text {
    struct writer *copy;
    void *scanner; /* NULL before the first text */
    const char *position;
    bool is_new; /* the first token, which names the goal, is still to come */
};

static inline void scanned_text_set(struct scanned_text *scanned, const char *text) {
    scanned->copy->length = 0;
    write_text(scanned->copy, text);
    write_bytes(scanned->copy, "\0", 2);
    scanned->position = text;
    scanned->is_new = true;
}

static inline struct span scanned_text_take(struct scanned_text *scanned, size_t length) {
    scanned->position += length;
    return (struct span){scanned->position - length, length};
}

/* The ° and · of a lineage item or a quoted instruction may not survive an encoding. */
static inline bool has_separators(const char *text) {
    return strstr(text, "SCALAR·") || strstr(text, "MATRIX·") || strstr(text, "FRAME·");
}

/* `text` with them restored, or `text` itself if it has them. */
const char *respell_separators(struct arena *arena, const char *text);
