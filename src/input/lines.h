/* The intake's product: a stream of clean, numbered lines, which every grammar reads. */
#pragma once

#include "base/base.h"

/* UTF-8 without NULs, line ending, colour codes or the prefix that framed it. */
struct line {
    const char *text; /* NUL-terminated */
    uint32_t length;
    uint32_t number; /* in the original input */
    uint32_t dashes; /* at its start */
};

/* Where the bytes come from: `stream` if it is set, else `length` bytes at `bytes`. */
struct input {
    FILE *stream;
    const void *bytes;
    size_t length;
    uint64_t max_bytes; /* after decompression; 0 for the default */
    /* Optional. `total` is 0 when the input's size is unknown. */
    void (*progress)(void *context, uint64_t done, uint64_t total);
    void *context;
};

enum { MAX_LOOKAHEAD = 1024, MAX_LINE_LENGTH = 64 << 20 };
#define MAX_LINES 4000000000U
#define DEFAULT_MAX_INPUT ((uint64_t)2 << 30)

/* "gzip", "zstd" or NULL, by the first of the NUL-terminated bytes. */
const char *compression_of(const char *bytes);

struct lines *lines_open(struct arena *arena, const struct input *input,
                         struct diagnostics *diagnostics);

/* The line `ahead` lines past the current one (below MAX_LOOKAHEAD), or NULL past the end.
 * It is valid until lines_advance() drops it. */
const struct line *lines_peek(struct lines *lines, uint32_t ahead);

/* Drops the current line. */
void lines_advance(struct lines *lines);

/* Drops the current line and returns the next, as the two functions above would. */
const struct line *lines_next(struct lines *lines);

/* Whether the input was ISO-8859-1, so that --raw can write it back as it came. */
bool lines_were_latin1(const struct lines *lines);

/* In the order of their lines, and in the arena of the diagnostics. */
guessed_breaks lines_guesses(const struct lines *lines);

/* Refuses an input that was read to its end without a section, and says what it held instead. */
_Noreturn void lines_refuse(const struct lines *lines);
