/* The size in --input NAME=SIZE. */
#pragma once

#include "base/arena.h"

/* One of the two is set, or neither if the text does not even look like a size. */
struct input_size {
    const char *metadata; /* in the words of a .mtd file */
    const char *problem;
};

struct input_size read_input_size(struct arena *arena, const char *text);
