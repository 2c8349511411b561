/* The lines that SystemDS printed, out of whatever holds them. Each may still have a prefix. */
#pragma once

#include "input/joined.h"
#include "input/quoted.h"
#include "input/splitter.h"

/* A prefix is looked for this far into a line. */
enum { MAX_PREFIX = 512 };

/* A literal is taken to span at most this many lines. */
enum { LITERAL_REACH = 64 };

struct unwrapper {
    struct splitter splitter;
    struct quoted quoted;
    struct joined joined;
    struct piece held; /* the line that ended the JSON, if `holding` */
    bool holding;
    char separator;         /* of a CSV export, or NUL */
    uint32_t column;        /* in it, of the dump */
    uint32_t literal_reach; /* lines to come that may still be part of a literal */
};

void unwrapper_init(struct unwrapper *unwrapper, struct arena *arena, const struct input *input,
                    struct diagnostics *diagnostics);

/* False at the end. The piece has its anchor, and is valid until the next call. */
bool unwrapper_next(struct unwrapper *unwrapper, struct piece *piece);

/* Whether the last line was a step or item that came straight from the input. Another that begins
 * with its anchor then needs no unwrapping, and may be taken from the splitter. */
static inline bool unwrapper_is_idle(const struct unwrapper *unwrapper) {
    return unwrapper->literal_reach == LITERAL_REACH && !unwrapper->quoted.active &&
           !unwrapper->holding;
}
