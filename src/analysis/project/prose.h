/* Comments as paragraphs, and what a script's header says of its arguments. */
#pragma once

#include "dml/file.h"

struct paragraph {
    const char *text;
    bool is_laid_out; /* a table or a list, whose lines and spaces must stay */
};

typedef VEC(struct paragraph) paragraph_vec;

paragraph_vec paragraphs_of(struct arena *arena, string_vec comment);

/* The first sentence, or "". */
const char *summary_of(struct arena *arena, paragraph_vec paragraphs);

struct header {
    paragraph_vec paragraphs; /* without the rows that describe arguments */
    const char **meanings;    /* for each argument; "" where nothing says */
};

struct header header_of(struct arena *arena, const struct dml_file *file);
