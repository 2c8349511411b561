/* The size in --input NAME=SIZE. */
#pragma once

#include "session/compiler.h"

/* One of the two is set, or neither if the text does not even look like a size. */
struct input_size {
    const char *metadata; /* in the words of a .mtd file */
    const char *problem;
    class_counts classes;
    double characters;
};

struct input_size read_input_size(struct arena *arena, const char *text);

/* All of the text, as a size spells its numbers: 200000, 200,000 or 2e5. */
bool read_whole_number(struct arena *arena, const char *text, double *number);
