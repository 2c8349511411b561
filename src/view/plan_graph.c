#include "view/plan_graph.h"

struct graph *plan_graph(struct arena *arena, const struct section *section,
                         const struct view_options *options) {
    (void)section;
    (void)options;
    arena_fail(arena, FAILURE_USAGE, "not built yet");
}
