/* A plan as a picture. */
#pragma once

#include "view/section_view.h"

struct graph *plan_graph(struct arena *arena, const struct section *section,
                         const struct view_options *options);
