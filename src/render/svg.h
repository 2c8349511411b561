/* What the charts in SVG share: the sheet, text and round ticks. */
#pragma once

#include "base/writer.h"

/* Opens an <svg> element with its background and title, which stands at `left`. */
void svg_begin(struct writer *out, int width, int height, int left, const char *title);

/* `text` may be NULL. */
void svg_text(struct writer *out, double x, double y, const char *attributes, const char *text);

/* The smallest of 1, 2 or 5 times a power of ten that covers `span` in `most` steps. */
double round_step(double span, int most);
