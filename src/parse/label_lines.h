/* What a driving script echoes between runs: "rows=100 mode=spark", "Shape: tall", "OLD:". */
#pragma once

#include "input/lines.h"
#include "ir/dump.h"

/* Set `arena` in a zeroed one to start. */
struct label_lines {
    struct arena *arena;
    VEC(struct pending_label) pending;
    uint32_t line, headings;
};

/* For a line outside any section. Of a key that comes again, the last value counts. */
void label_lines_read(struct label_lines *reader, const struct line *line);

/* Adds what was read since the last call to the dump's labels. */
void label_lines_flush(struct label_lines *reader, struct dump *dump);
