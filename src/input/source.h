/* An input's bytes: decompressed, counted against the limit, and reported as progress. */
#pragma once

#include "input/lines.h"

enum { CHUNK_SIZE = 1 << 16 };

struct source;

struct source *source_open(struct arena *arena, const struct input *input,
                           struct diagnostics *diagnostics);

/* Fills `buffer`, of CHUNK_SIZE bytes; less only at the end of the input. */
size_t source_read(struct source *source, char *buffer);
