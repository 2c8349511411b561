/* Lineage items and quoted instructions whose ° and · did not survive an encoding. */
#pragma once

#include "base/base.h"

static inline bool has_separators(const char *text) {
    return strstr(text, "SCALAR·") || strstr(text, "MATRIX·") || strstr(text, "FRAME·");
}

/* `text` with them restored, or `text` itself if it has them. */
const char *respell_separators(struct arena *arena, const char *text);
