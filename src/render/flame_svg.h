/* Stacks as a flame graph in SVG, with the root on top. */
#pragma once

#include "base/writer.h"
#include "view/stacks.h"

void write_flame_svg(struct arena *arena, struct writer *out, const char *title,
                     stack_frames frames);
