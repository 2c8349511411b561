/* The input of the statistics and error scanners, which read one line or message at a time. flex
 * writes into its buffer and wants two NULs after it, so it scans a copy, while tokens point into
 * the original. */
#pragma once

#include "base/base.h"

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
