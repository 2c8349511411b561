/* Comments as paragraphs. */
#pragma once

#include "dml/file.h"

struct paragraph {
    const char *text;
    enum {
        PARAGRAPH_PROSE,
        PARAGRAPH_ITEM,     /* of a list, without its marker */
        PARAGRAPH_LAID_OUT, /* a table, a formula or code, whose lines and spaces must stay */
    } kind;
    uint32_t depth;     /* of an item */
    const char *number; /* of an item, as written: "2."; NULL for a bullet */
};

typedef VEC(struct paragraph) paragraph_vec;

paragraph_vec paragraphs_of(struct arena *arena, string_vec comment);

/* The first sentence that says what it is about, or "". */
const char *summary_of(struct arena *arena, paragraph_vec paragraphs);

static inline size_t indent_of(const char *line) {
    return strspn(line, " ");
}

/* The first run of spaces that parts two columns, or NULL. */
const char *column_gap(const char *line);

/* On one line. */
const char *joined_lines(struct arena *arena, string_vec lines);

/* What a script's opening comment says of the script and of its arguments. */
struct header {
    paragraph_vec paragraphs; /* without the rows that describe arguments */
    const char **meanings;    /* for each argument; "" where nothing says */
};

struct header header_of(struct arena *arena, const struct dml_file *file);
