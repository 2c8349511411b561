/* The colours of every picture. Hues are Okabe and Ito's, which colour-blind readers tell apart;
 * still, no meaning rests on colour alone. */
#pragma once

#include "view/graph.h"

#define COLOUR_PAPER "#ffffff"
#define COLOUR_INK "#1f2933"
#define COLOUR_MUTED "#616e7c" /* secondary text, axes */
#define COLOUR_LINE "#9aa5b1"
#define COLOUR_GRID "#e4e7eb"
#define COLOUR_WASH "#f5f7fa"

#define COLOUR_BLUE "#0072b2"
#define COLOUR_SKY "#56b4e9"
#define COLOUR_GREEN "#009e73"
#define COLOUR_YELLOW "#f0e442"
#define COLOUR_ORANGE "#e69f00"
#define COLOUR_VERMILION "#d55e00"
#define COLOUR_PURPLE "#cc79a7"

#define FONT_FAMILY "Helvetica,Arial,sans-Serif"

/* Dark text is readable on every `fill`. */
struct paint {
    const char *fill, *stroke;
};

struct paint exec_paint(enum exec_type exec);
struct paint mark_paint(enum graph_mark mark);

struct colour {
    char text[8];
};

/* From nearly white at 0 through yellow and orange to red at 1; dark text is readable on all. */
struct colour heat_colour(double heat);

/* For the series of a plot. Past SERIES_COLOUR_COUNT, grey. */
enum { SERIES_COLOUR_COUNT = 8 };
const char *series_colour(size_t index);
