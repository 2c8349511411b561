/* A file read by offset. Every access is checked, and only the latest stretch is in memory. */
#pragma once

#include "base/base.h"

struct binary_file {
    struct arena *arena;
    const char *path;
    int descriptor;
    uint64_t size;
    bool big_endian;
    unsigned char *window;
    uint64_t window_start;
    size_t window_length;
};

/* Closed with `arena`. Only a regular file is accepted. */
struct binary_file *binary_open(struct arena *arena, const char *path, bool big_endian);

/* Gives up on the file, with "FILE: offset N: " before the message. */
_Noreturn void binary_refuse(const struct binary_file *file, uint64_t offset, const char *format,
                             ...) PRINTF_LIKE(3, 4);

/* Valid until the next read, or for good once one call has asked for the whole file. */
const unsigned char *binary_bytes(struct binary_file *file, uint64_t offset, uint64_t length);

bool binary_matches(struct binary_file *file, uint64_t offset, const char *text);

/* An unsigned integer of `size` bytes. */
uint64_t binary_number(struct binary_file *file, uint64_t offset, unsigned size);

/* The 64-bit pointer at `offset`, checked to lead to `count` items of `size` bytes in the file.
 * `what` names them for the message. */
uint64_t binary_pointer(struct binary_file *file, uint64_t offset, uint64_t count, uint64_t size,
                        const char *what);

static inline uint64_t decode_number(const unsigned char *bytes, unsigned size, bool big_endian) {
    uint64_t value = 0;
#pragma GCC unroll 8
    for (unsigned at = 0; at < size; at++)
        value |= (uint64_t)bytes[at] << 8 * (big_endian ? size - 1 - at : at);
    return value;
}
