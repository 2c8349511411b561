/* What the pictures in SVG share: the sheet, shapes, text and scales. */
#pragma once

#include "render/palette.h"
#include "render/render.h"

#define PIXELS(value) format_decimal(value, 1).text
#define INK "fill=\"" COLOUR_INK "\""
#define MIDDLE "text-anchor=\"middle\""
#define END "text-anchor=\"end\""
#define OUTLINED "stroke=\"" COLOUR_LINE "\""

enum { SVG_LINE = 17, MOST_TICKS = 6 };

struct box {
    double x, y, width, height;
};

/* Opens an <svg> element with its background, and its title and notes, which stand at `left`. */
void svg_begin(struct writer *out, int width, int height, int left, const char *title,
               string_vec notes);

/* `text` may be NULL. */
void svg_text(struct writer *out, double x, double y, const char *attributes, const char *text);
void svg_line(struct writer *out, double x1, double y1, double x2, double y2, const char *colour,
              const char *attributes);
void svg_box(struct writer *out, struct box box, const char *fill, const char *attributes,
             const char *tip);

/* Ends an element whose attributes are written. `tip` may be NULL. */
void svg_end(struct writer *out, const char *tag, const char *tip);

/* From values to pixels. */
struct scale {
    double least, most, from, to;
    bool is_log;
};

double svg_place(const struct scale *scale, double value);

/* The smallest of 1, 2 or 5 times a power of ten that covers `span` in `most` steps. */
double round_step(double span, int most);
