/* Finding the prefix that a dump's lines share, from what stands before their anchors. */
#pragma once

#include "input/prefix.h"
#include "input/queue.h"

struct kept_prefix {
    char text[MAX_PREFIX + 1];
    uint32_t length;
};

/* Set `diagnostics` in a zeroed one to start. */
struct framing {
    struct diagnostics *diagnostics;
    struct kept_prefix current;
    struct kept_prefix interrupted; /* the one that the last title displaced */
    bool words_vary;                /* within this dump, as thread names do */
    enum anchor_kind last_kind;     /* of the last line that was taken for SystemDS's */
    uint32_t since_anchor;          /* lines since then */
    bool literal_closed;            /* that line cannot continue on the next */
    bool in_error;                  /* that line is the title of an error report */
    bool double_spaced, blank_expected, warned;
};

/* Takes the prefix off the queue's line `index`; lines come in order, each once. Returns false if
 * the line is no part of the output at all. */
bool unframe(struct framing *framing, struct queue *queue, uint32_t index);

/* How many lines from `index` on, of those already read, unframe() would leave as they are. */
uint32_t count_unframed(const struct framing *framing, struct queue *queue, uint32_t index);
