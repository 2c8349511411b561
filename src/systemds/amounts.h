/* Sizes and heaps, in the words that every output uses for them. */
#pragma once

#include "base/units.h"
#include "systemds/value.h"

/* "1.5 GB" if known, "~1.5 GB" if inferred, "up to 1.5 GB" for a worst case; and where a part is
 * unknown "at least 1.5 GB", "perhaps 1.5 GB" or "unknown". */
struct quantity describe_bytes(double bytes, enum certainty certainty, bool at_least);

/* "3g" or "384m": a round setting with that many MB and some to spare. */
struct quantity describe_heap_setting(double heap_mb);

/* ": try -Xmx3g", to end a sentence about that heap, or that no machine has so much. */
const char *suggest_heap(struct arena *arena, double heap_mb);

/* The same for a program on the Python API. */
const char *suggest_python_heap(struct arena *arena, double heap_mb);
