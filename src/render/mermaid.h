/* Graphs as Mermaid flowcharts. */
#pragma once

#include "base/writer.h"
#include "view/graph.h"

/* Folds and abridges the graph where it would pass Mermaid's limits on text and edges. No line
 * that it writes holds a backtick. Returns how many edges are not drawn. */
uint32_t write_mermaid(struct arena *arena, struct writer *out, const struct graph *graph);
