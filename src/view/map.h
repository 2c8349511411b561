/* A grid of outcomes for two quantities, as a picture. */
#pragma once

#include "view/document.h"

enum { MAP_CELL_LINES = 4 };

struct map_cell {
    const char *lines[MAP_CELL_LINES]; /* the first stands out; each may be NULL */
    const char *tooltip;
    enum tone tone;
};

struct outcome_map {
    const char *title;
    uint32_t row_count, column_count;
    struct map_cell *row_labels; /* their lines only */
    const char **column_labels;
    struct map_cell *cells; /* row after row */
    string_vec notes;
};
