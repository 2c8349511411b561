/* Curves and stacked bars in SVG. */
#pragma once

#include "base/writer.h"
#include "view/plot.h"

/* Writes one <svg> element, which stands as a file or inside a page. */
void write_plot_svg(struct writer *out, const struct plot *plot);
