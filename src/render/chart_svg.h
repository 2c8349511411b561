/* A chart as a plot in SVG. */
#pragma once

#include "base/writer.h"
#include "view/document.h"

/* Writes one <svg> element, which stands as a file or inside a page. The step of a point that has
 * a dump line carries it as data-line. */
void write_chart_svg(struct writer *out, const struct chart *chart);
