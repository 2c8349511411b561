/* Lines gathered for a scanner, each as one record that may hold newlines. */
#pragma once

#include "base/vec.h"
#include "base/writer.h"

/* Ends each record in `text`. No UTF-8 has this byte. */
#define RECORD_END '\xff'

struct span {
    const char *text;
    size_t length;
};

struct record {
    size_t start;
    uint32_t line;
};

struct records {
    struct arena *arena;
    struct writer *text;
    VEC(struct record) all;
    uint32_t current; /* the one being parsed */
};

void records_init(struct records *records, struct arena *arena);

static inline size_t trimmed_length(const char *text, size_t length) {
    while (length && (text[length - 1] == ' ' || text[length - 1] == '\t'))
        length--;
    return length;
}

/* Add the record's text to `text` between these two. */
static inline void records_begin(struct records *records, uint32_t line) {
    VEC_PUSH(records->arena, records->all, (struct record){records->text->length, line});
}

/* A copy from a terminal pads its lines, so blanks at the end do not count. */
static inline void records_end(struct records *records) {
    size_t start = VEC_LAST(records->all).start;
    records->text->length =
        start + trimmed_length(records->text->buffer + start, records->text->length - start);
    write_char(records->text, RECORD_END);
}

/* Ends `text` as yy_scan_buffer() wants it, and returns the size to give that. */
size_t records_seal(struct records *records);
void records_clear(struct records *records);

static inline uint32_t records_line(const struct records *records) {
    return records->all.items[records->current].line;
}

static inline void records_next(struct records *records) {
    records->current += records->current + 1 < records->all.count;
}

/* The current record, without its end. */
struct span records_span(const struct records *records);

/* From the start of `first` to the end of `last`; an empty span counts for nothing. */
static inline struct span span_join(struct span first, struct span last) {
    if (!first.length)
        return last;
    return (struct span){first.text, (size_t)(last.text - first.text) + last.length};
}
