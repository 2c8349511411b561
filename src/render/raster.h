/* PNG and PDF of what is drawn as SVG. */
#pragma once

#include "render/render.h"

/* `format` is FORMAT_PNG or FORMAT_PDF. Writes nothing if it fails. */
void convert_svg(struct arena *arena, struct writer *out, const char *svg, enum format format);
