/* The input's own lines, numbered and in UTF-8. */
#pragma once

#include "input/encoding.h"
#include "input/piece.h"

struct splitter {
    struct decoder *decoder;
    struct diagnostics *diagnostics;
    struct writer *chunk, *recoded;
    size_t start; /* of the next line in `chunk` */
    uint32_t number;
    bool has_controls, has_non_ascii; /* anywhere in `chunk` */
    bool saw_latin1, saw_utf8, saw_nul, ended;
};

void splitter_init(struct splitter *splitter, struct arena *arena, const struct input *input,
                   struct diagnostics *diagnostics);

/* False at the end. The piece has no anchor yet, and is valid until the next call. */
bool splitter_next(struct splitter *splitter, struct piece *piece);
