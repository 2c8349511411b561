#include "render/render.h"

struct document *html_document(struct arena *arena, struct writer *out, const char *title) {
    (void)out;
    (void)title;
    arena_fail(arena, FAILURE_USAGE, "not built yet");
}
