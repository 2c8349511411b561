/* A loop has its blocks recompiled and printed again and again, with little new but the numbers of
 * temporaries, files and literals. Such a reprint is not parsed: it is an earlier one, renamed. */
#pragma once

#include "input/lines.h"
#include "ir/dump.h"

/* At a reprint's title. If it is like an earlier one, adds its section and moves past it. */
bool read_like_earlier(struct lines *lines, struct dump *dump);

/* After that was false, and the reprint was parsed without a warning. `parsed` is the section's
 * plan before it was packed. */
void keep_as_model(struct dump *dump, const struct plan *parsed, const struct section *section);
