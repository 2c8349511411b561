/* A timeline as a picture. */
#pragma once

#include "base/writer.h"
#include "view/trace/timeline.h"

/* A step is one pixel wide. */
enum { TIMELINE_PICTURE_STEPS = 1000 };

void write_timeline_svg(struct writer *out, const struct timeline *timeline);
