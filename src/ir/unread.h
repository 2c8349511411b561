/* Lines inside a section that are not part of its grammar. They are kept as they came. */
#pragma once

#include "base/base.h"

struct unread_line {
    uint32_t line;
    const char *text;
    bool elision; /* in a plan: it stands for lines that were left out */
};

typedef VEC(struct unread_line) unread_lines;

/* Puts back those that stood before `line`, and takes them off `left`, the caller's own copy. */
static inline void write_unread_before(struct writer *out, unread_lines *left, uint32_t line) {
    for (; left->count && left->items->line < line; left->items++, left->count--)
        write_format(out, "%s\n", left->items->text);
}
