/* Plots of several series of times, with their spread, and maps of outcomes. The renderer picks
 * scales, ticks and colours. */
#pragma once

#include "view/document.h"

/* In seconds. `middle` is negative for none. */
struct plot_range {
    double low, middle, high;
};

struct plot_point {
    double x;
    const char *label; /* of `x` */
    struct plot_range seconds;
};

struct plot_curve {
    const char *name, *note; /* for the legend */
    VEC(struct plot_point) points;
    bool has_ideal; /* draw how its first point would fall in perfect parallelism */
};

struct plot_bar {
    const char *label, *note; /* before and after it */
    struct plot_range seconds;
    double *parts;   /* seconds for each of the plot's parts; the rest is drawn grey */
    bool starts_set; /* a gap comes before it */
};

enum { MOST_CURVES = 8, MOST_PARTS = 7 };

/* It has curves over a number, or stacked bars. */
struct plot {
    const char *title;
    string_vec notes;
    const char *x_title, *time_title;
    VEC(struct plot_curve) curves;
    VEC(struct plot_bar) bars;
    string_vec parts;
};

enum { MAP_CELL_LINES = 3 };

struct map_cell {
    const char *lines[MAP_CELL_LINES]; /* the first stands out; each may be NULL */
    const char *tooltip;
    enum tone tone;
};

/* A grid for two quantities. */
struct outcome_map {
    const char *title;
    uint32_t row_count, column_count;
    struct map_cell *row_labels; /* their lines only */
    const char **column_labels;
    struct map_cell *cells; /* row after row */
    string_vec notes;
};
