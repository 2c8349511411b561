/* A plan as a tree of readable statements. */
#pragma once

#include "ir/plan.h"
#include "view/section_view.h"

/* "Runtime plan: 100 local and 5 distributed instructions; budget 1.4 GB, 2 cores" */
const char *plan_headline(struct arena *arena, const struct section *section);

/* A part for each function, the main program first. */
void describe_plan(struct document *document, const struct section *section,
                   const struct view_options *options);
