/* gzip and zstd behind one interface. */
#pragma once

#include "base/base.h"

enum compression { COMPRESSION_NONE, COMPRESSION_GZIP, COMPRESSION_ZSTD };

struct window {
    unsigned char *next;
    size_t left;
};

enum compression compression_of(const unsigned char *bytes, size_t length);

/* Data that is only counted needs no checksums. */
struct decompressor *decompressor_create(struct arena *arena, enum compression compression,
                                         bool checks_sums);

/* Moves what it can from `in` to `out`, across joined streams. Returns NULL, or the library's word
 * for the damage that it met. */
const char *decompress(struct decompressor *decompressor, struct window *in, struct window *out);

/* Whether the data so far ends where a stream does. */
bool decompressor_is_complete(const struct decompressor *decompressor);
