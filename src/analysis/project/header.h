/* What a script's opening comment says of the script and of its arguments. */
#pragma once

#include "analysis/project/prose.h"

struct header {
    paragraph_vec paragraphs; /* without the rows that describe arguments */
    const char **meanings;    /* for each argument; "" where nothing says */
};

struct header header_of(struct arena *arena, const struct dml_file *file);
