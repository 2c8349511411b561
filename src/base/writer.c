#include "base/base.h"

enum { STREAM_BUFFER = 1 << 16, MEMORY_BUFFER = 128 };

struct writer *writer_to_stream(struct arena *arena, FILE *stream, const char *name) {
    size_t capacity = stream ? STREAM_BUFFER : MEMORY_BUFFER;
    return NEW_WITH(arena, struct writer, arena, stream, name, arena_resize(arena, NULL, capacity),
                    .capacity = capacity);
}

struct writer *writer_to_memory(struct arena *arena) {
    return writer_to_stream(arena, NULL, NULL);
}

void writer_flush(struct writer *writer) {
    if (!writer->stream)
        return;
    size_t length = writer->length;
    writer->length = 0;
    if (fwrite(writer->buffer, 1, length, writer->stream) != length || fflush(writer->stream) != 0)
        arena_fail(writer->arena, errno == EPIPE ? FAILURE_CLOSED : FAILURE_OUTPUT,
                   "%s: cannot write: %s", writer->name, strerror(errno));
}

/* Keeps one byte spare for writer_text()'s NUL. */
void writer_make_room(struct writer *writer, size_t length) {
    writer_flush(writer);
    if (length < writer->capacity - writer->length)
        return;
    size_t capacity = writer->capacity * 2 + length;
    writer->buffer = arena_resize(writer->arena, writer->buffer, capacity);
    writer->capacity = capacity;
}

const char *writer_text(struct writer *writer) {
    writer->buffer[writer->length] = '\0';
    return writer->buffer;
}

char *writer_take(struct writer *writer, struct arena *arena) {
    char *text = arena_copy(arena, writer->buffer, writer->length);
    writer->length = 0;
    return text;
}

void write_repeated(struct writer *writer, char character, size_t count) {
    if (count >= writer->capacity - writer->length)
        writer_make_room(writer, count);
    memset(writer->buffer + writer->length, character, count);
    writer->length += count;
}

void write_integer(struct writer *writer, int64_t value) {
    char digits[24], *end = digits + sizeof digits, *first = end;
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do
        *--first = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    if (value < 0)
        *--first = '-';
    write_bytes(writer, first, (size_t)(end - first));
}

void write_format(struct writer *writer, const char *format, ...) {
    for (;;) {
        size_t room = writer->capacity - writer->length;
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(writer->buffer + writer->length, room, format, arguments);
        va_end(arguments);
        if (length < 0)
            arena_fail(writer->arena, FAILURE_MEMORY, "out of memory");
        if ((size_t)length < room) {
            writer->length += (size_t)length;
            return;
        }
        writer_make_room(writer, (size_t)length);
    }
}
