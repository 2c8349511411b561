/* The lines of a data file, or of a folder of parts: all of them, or stretches from all over it. */
#pragma once

#include "base/vec.h"

/* The file, or a folder's files as SystemDS reads them. Only regular ones that hold something. */
string_vec data_parts(struct arena *arena, const char *path);

struct data_line {
    char *text; /* without its ending; the reader may change it */
    const char *file;
    uint64_t number; /* 0 where earlier lines were passed over */
    uint64_t offset; /* in its file */
    bool is_first;   /* of them all */
};

struct data_text;

/* Reads about `most_bytes` at most. */
struct data_text *data_text_open(struct arena *arena, string_vec parts, uint64_t most_bytes);

/* Valid until the next call; NULL at the end. Refuses what is not text. */
const struct data_line *data_text_next(struct data_text *text);

/* The part of all bytes that lay in the lines so far: 1 once a file was read whole. */
double data_text_share(const struct data_text *text);

/* "FILE:LINE", or the like for a line of no known number. */
const char *data_line_place(struct arena *arena, const struct data_line *line);
