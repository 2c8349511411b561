/* Numbers names in the order in which they come: "v1", "v2", ... */
#pragma once

#include "base/symbols.h"

struct numbering {
    const char *prefix;
    struct symbols originals;
    string_vec aliases; /* by symbol of `originals` */
};

struct numbering begin_numbering(struct arena *arena, const char *prefix);

/* The same for the same text. NULL and the empty text stay. */
const char *numbered(struct numbering *numbering, const char *text);
