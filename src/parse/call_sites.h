/* Reading Jikes RVM's .dc files. */
#pragma once

#include "input/lines.h"
#include "ir/call_sites.h"

/* The word that starts every line. */
#define CALL_SITE_KEYWORD "CallSite"

/* A line that cannot be read is left out, with a warning; a file with no other line is refused. */
struct call_sites *read_call_sites(struct arena *arena, const char *name,
                                   const struct input *input);
