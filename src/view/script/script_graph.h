/* A script as its author sees it: data flows from the inputs through statements and calls to the
 * outputs. */
#pragma once

#include "model/model.h"
#include "view/graph.h"
#include "view/section_view.h"

bool can_draw_script(struct model *model);

/* A call's node has in `link.function` the name that opens it as `options->function`. */
struct graph *script_graph(struct arena *arena, struct model *model,
                           const struct view_options *options);
