/* Looking at a line: stretches of it, its blanks, and lists of words that it may hold. */
#pragma once

#include "base/text.h"

#define DECIMAL_DIGITS "0123456789"
#define CAPITAL_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

struct span {
    const char *text; /* not NUL-terminated */
    size_t length;
};

static inline const char *span_end(struct span span) {
    return span.text + span.length;
}

static inline struct span span_between(const char *start, const char *end) {
    return (struct span){start, (size_t)(end - start)};
}

/* From the start of `first`, unless that is empty, to the end of `last`. */
static inline struct span span_join(struct span first, struct span last) {
    return first.length ? span_between(first.text, span_end(last)) : last;
}

static inline bool span_is(struct span span, const char *text) {
    return span.length == strlen(text) && !strncmp(span.text, text, span.length);
}

static inline const char *span_copy(struct arena *arena, struct span span) {
    return span.length ? arena_copy(arena, span.text, span.length) : "";
}

/* Of UTF-8, whatever their width. */
static inline size_t characters_between(const char *start, const char *end) {
    size_t count = 0;
    for (; start < end; start++)
        count += (*start & 0xc0) != 0x80;
    return count;
}

static inline bool is_space_or_tab(char character) {
    return character == ' ' || character == '\t';
}

static inline const char *skip_indent(const char *text) {
    while (is_space_or_tab(*text))
        text++;
    return text;
}

static inline size_t trimmed_length(const char *text, size_t length) {
    while (length && is_space_or_tab(text[length - 1]))
        length--;
    return length;
}

/* The same for spaces alone. */
static inline size_t without_padding(const char *text, size_t length) {
    while (length && text[length - 1] == ' ')
        length--;
    return length;
}

/* A list of words ends in NULL, and none of them is empty. */
#define WORD_LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Past the first of the words that `text` starts with, or NULL. */
static inline const char *past_any(const char *text, const char *const *words) {
    for (; *words; words++)
        for (size_t at = 0; text[at] == (*words)[at];)
            if (!(*words)[++at])
                return text + at;
    return NULL;
}

/* The index of the one that equals `text`, or NO_INDEX. */
static inline uint32_t word_index(const char *text, const char *const *words) {
    for (uint32_t at = 0; words[at]; at++)
        if (text_equal(text, words[at]))
            return at;
    return NO_INDEX;
}

static inline bool contains_any(const char *text, const char *const *words) {
    while (*words && !strstr(text, *words))
        words++;
    return *words != NULL;
}

static inline bool ends_with_any(const char *text, const char *const *words) {
    while (*words && !text_ends_with(text, *words))
        words++;
    return *words != NULL;
}
