#include "render/palette.h"

#include <math.h>
#include <stdio.h>

struct paint exec_paint(enum exec_type exec) {
    switch (exec) {
    case EXEC_SPARK:
    case EXEC_MR:
        return (struct paint){"#ffcf70", "#a85c00"};
    case EXEC_GPU:
        return (struct paint){"#a8e6d2", "#00795a"};
    case EXEC_FED:
        return (struct paint){"#f3cde2", "#a34d7d"};
    case EXEC_OOC:
        return (struct paint){"#bfe3f8", COLOUR_BLUE};
    default:
        return (struct paint){COLOUR_PAPER, "#7b8794"};
    }
}

struct paint mark_paint(enum graph_mark mark) {
    static const struct paint paints[MARK_COUNT] = {
        [MARK_NONE] = {COLOUR_PAPER, COLOUR_LINE}, [MARK_BETTER] = {"#d3f2e8", "#00795a"},
        [MARK_CHANGED] = {"#fbf7c9", "#857a00"},   [MARK_REMOVED] = {"#eceef1", COLOUR_MUTED},
        [MARK_ADDED] = {"#d9edfa", COLOUR_BLUE},   [MARK_FOCUS] = {"#fbf7c9", COLOUR_INK},
        [MARK_WORSE] = {"#ffc4a8", "#b83a00"},     [MARK_FAILED] = {"#ffc4a8", "#b83a00"},
    };
    return paints[mark];
}

/* Violet, since orange means Spark. */
struct colour heat_colour(double heat) {
    static const double stops[][3] = {
        {251, 249, 255}, {236, 226, 251}, {218, 198, 245}, {200, 168, 238}, {182, 140, 230}};
    const size_t last = COUNT_OF(stops) - 1;
    double position = heat > 0 ? fmin(heat, 1) * (double)last : 0;
    size_t below = position < (double)last ? (size_t)position : last - 1;
    unsigned char channels[3];
    for (size_t at = 0; at < 3; at++) {
        double rise = stops[below + 1][at] - stops[below][at];
        channels[at] = (unsigned char)lround(stops[below][at] + rise * (position - (double)below));
    }
    struct colour colour;
    snprintf(colour.text, sizeof colour.text, "#%02x%02x%02x", channels[0], channels[1],
             channels[2]);
    return colour;
}

const char *series_colour(size_t index) {
    static const char *const colours[SERIES_COLOUR_COUNT] = {
        COLOUR_BLUE, COLOUR_ORANGE,    COLOUR_GREEN,  COLOUR_PURPLE,
        COLOUR_SKY,  COLOUR_VERMILION, COLOUR_YELLOW, COLOUR_INK};
    return index < SERIES_COLOUR_COUNT ? colours[index] : COLOUR_LINE;
}
