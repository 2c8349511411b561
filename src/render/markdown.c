#include "render/render.h"

struct document *markdown_document(struct arena *arena, struct writer *out) {
    (void)out;
    arena_fail(arena, FAILURE_USAGE, "not built yet");
}
