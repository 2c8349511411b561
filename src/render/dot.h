/* Laid-out pictures in memory, for a page that embeds several. See also render_graph(). */
#pragma once

#include "view/graph.h"

/* Graphviz, loaded once on first use. It is released with `arena`. */
struct layout_engine;

struct layout_engine *layout_engine_create(struct arena *arena);

/* An <svg> element without XML prologue, allocated in `arena`. The group of node i has the id
 * PREFIXn<i> and that of cluster i PREFIXc<i>, so that graph->nodes.items[i].link tells what was
 * clicked; an edge's is PREFIXe<i>. `id_prefix` is a few letters and digits, starting with a
 * letter, and unique within the page. */
const char *layout_svg(struct layout_engine *engine, struct arena *arena, const struct graph *graph,
                       const char *id_prefix);
