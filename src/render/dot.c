#include "render/render.h"

void render_graph(struct arena *arena, struct writer *out, const struct graph *graph,
                  enum format format) {
    (void)out;
    (void)graph;
    (void)format;
    arena_fail(arena, FAILURE_USAGE, "not built yet");
}
