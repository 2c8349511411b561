/* Anchors: words with which SystemDS begins a line. What stands before one is not SystemDS's. */
#pragma once

#include "base/base.h"

enum anchor_kind {
    ANCHOR_NONE,
    ANCHOR_TITLE,   /* begins a section; a logger or another program may write before it */
    ANCHOR_HEADER,  /* comes early in a section, but need not begin one */
    ANCHOR_COUNTER, /* a line of statistics */
    ANCHOR_STEP,    /* a block, hop or instruction, with its dashes */
    ANCHOR_ITEM,    /* a lineage item */
};

struct anchor {
    enum anchor_kind kind;
    uint32_t offset; /* 0 without an anchor */
};

/* The anchor with which the NUL-terminated `text` begins. */
enum anchor_kind anchor_at(const char *text);

static inline uint32_t leading_dashes(const char *text, uint32_t length) {
    uint32_t count = 0;
    while (count + 8 <= length && memcmp(text + count, "--------", 8) == 0)
        count += 8;
    while (count + 2 <= length && memcmp(text + count, "--", 2) == 0)
        count += 2;
    return count + (count < length && text[count] == '-');
}

/* ANCHOR_STEP or ANCHOR_ITEM if that begins the line, which starts with so many dashes and may end
 * in a line feed. */
enum anchor_kind step_or_item_at(const char *text, uint32_t dashes);

/* The first anchor that begins in the first `reach` bytes of the NUL-terminated `text`, which
 * has at least that many. */
struct anchor find_anchor(const char *text, size_t reach);

/* Such a line may hold a literal, which can be any text and run over many lines. */
static inline bool holds_literals(enum anchor_kind kind) {
    return kind == ANCHOR_STEP || kind == ANCHOR_ITEM;
}
