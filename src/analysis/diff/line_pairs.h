/* Two versions of a text, line beside line. */
#pragma once

#include "base/base.h"

/* Lines count from 1; 0 where that side has none. */
struct line_pair {
    uint32_t old, new;
    bool differs;
};

typedef VEC(struct line_pair) line_pair_vec;

/* Equal lines stand together, as many as possible; between them, lines pair up in their order. */
line_pair_vec pair_lines(struct arena *arena, string_vec old, string_vec new);
