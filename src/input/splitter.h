/* The input's own lines, numbered and in UTF-8. */
#pragma once

#include "input/encoding.h"
#include "input/piece.h"

struct splitter {
    struct decoder *decoder;
    struct diagnostics *diagnostics;
    struct writer *chunk, *recoded;
    size_t start;   /* of the next line in `chunk` */
    size_t unusual; /* the first byte from there that is not printable ASCII */
    uint32_t number;
    bool saw_nul;       /* near the start */
    bool converted;     /* some line was not UTF-8 */
    bool beyond_latin1; /* some line was UTF-8, or has characters that ISO-8859-1 lacks */
    bool ended;
};

void splitter_init(struct splitter *splitter, struct arena *arena, const struct input *input,
                   struct diagnostics *diagnostics);

/* False at the end. The piece has no anchor yet, and is valid until the next call. */
bool splitter_next(struct splitter *splitter, struct piece *piece);

/* The next line, if it is all printable ASCII and at hand; else NULL. It ends in its line feed. */
static inline const char *splitter_peek_plain(const struct splitter *splitter, uint32_t *length) {
    const char *text = splitter->chunk->buffer + splitter->start;
    const char *end = memchr(text, '\n', splitter->unusual - splitter->start);
    if (!end || splitter->number == MAX_LINES - 1)
        return NULL;
    *length = (uint32_t)(end - text);
    return text;
}

/* Passes that line, and returns its number. */
static inline uint32_t splitter_skip(struct splitter *splitter, uint32_t length) {
    splitter->start += length + 1;
    return ++splitter->number;
}
