#include "view/script.h"

struct script *script_read(struct arena *arena, const char *path) {
    arena_fail(arena, FAILURE_USAGE, "%s: not built yet", path);
}
