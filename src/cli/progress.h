/* Showing how far a long read has come. */
#pragma once

#include "parse/read_dump.h"

/* read_dump(), with a line on standard error if that is a terminal and reading takes over a
 * second. The line is gone again when this returns or fails. */
struct dump *read_dump_with_progress(struct arena *arena, const char *name, struct input input);
