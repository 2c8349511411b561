/* Buffered output, to a stream or into a growing string. */
#pragma once

#include <stdio.h>
#include <string.h>

#include "base/arena.h"

struct writer {
    struct arena *arena;
    FILE *stream;     /* NULL: collect in memory */
    const char *name; /* of the stream, for messages */
    char *buffer;
    size_t length, capacity;
};

/* A failed write leaves through arena_fail(). */
struct writer *writer_to_stream(struct arena *arena, FILE *stream, const char *name);
struct writer *writer_to_memory(struct arena *arena);

void writer_flush(struct writer *writer);

/* What a memory writer holds, NUL-terminated. Valid until the next write. */
const char *writer_text(struct writer *writer);

/* A copy of what a memory writer holds, which empties it. */
char *writer_take(struct writer *writer, struct arena *arena);

void writer_make_room(struct writer *writer, size_t length);

static inline void write_bytes(struct writer *writer, const char *bytes, size_t length) {
    if (length >= writer->capacity - writer->length)
        writer_make_room(writer, length);
    memcpy(writer->buffer + writer->length, bytes, length);
    writer->length += length;
}

static inline void write_text(struct writer *writer, const char *text) {
    write_bytes(writer, text, strlen(text));
}

static inline void write_char(struct writer *writer, char character) {
    write_bytes(writer, &character, 1);
}

void write_repeated(struct writer *writer, char character, size_t count);
void write_integer(struct writer *writer, int64_t value);
void write_format(struct writer *writer, const char *format, ...) PRINTF_LIKE(2, 3);
