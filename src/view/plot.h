/* A chart of several series of times, with their spread: curves over a number, or stacked bars.
 * The renderer picks scales, ticks and colours. */
#pragma once

#include "base/base.h"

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

/* It has curves or bars. */
struct plot {
    const char *title;
    string_vec notes;
    const char *x_title, *time_title;
    VEC(struct plot_curve) curves;
    VEC(struct plot_bar) bars;
    string_vec parts;
};
