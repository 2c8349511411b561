/* A stretch of the text being parsed: the value of every token of the statistics and error
 * grammars, which read one line or message at a time. */
#pragma once

#include "base/writer.h"

struct excerpt {
    const char *text; /* not NUL-terminated */
    size_t length;
};

static inline const char *excerpt_end(struct excerpt excerpt) {
    return excerpt.text + excerpt.length;
}

static inline struct excerpt excerpt_between(const char *start, const char *end) {
    return (struct excerpt){start, (size_t)(end - start)};
}

static inline struct excerpt excerpt_join(struct excerpt first, struct excerpt last) {
    return excerpt_between(first.text, excerpt_end(last));
}

static inline bool excerpt_is(struct excerpt excerpt, const char *text) {
    return excerpt.length == strlen(text) && !strncmp(excerpt.text, text, excerpt.length);
}

static inline const char *excerpt_copy(struct arena *arena, struct excerpt excerpt) {
    return excerpt.length ? arena_copy(arena, excerpt.text, excerpt.length) : "";
}

static inline const char *skip_indent(const char *text) {
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

/* flex writes into its buffer and wants two NULs after it, so it scans a copy, while tokens
 * point into the original. */
struct scanned_text {
    struct writer *copy;
    void *scanner;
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

static inline struct excerpt scanned_text_take(struct scanned_text *scanned, size_t length) {
    scanned->position += length;
    return (struct excerpt){scanned->position - length, length};
}
