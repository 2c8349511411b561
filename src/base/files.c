#include "base/files.h"

#include <errno.h>
#include <string.h>

static void close_stream(void *stream) {
    fclose(stream);
}

static void close_directory(void *directory) {
    closedir(directory);
}

void arena_own_stream(struct arena *arena, FILE *stream) {
    arena_on_destroy(arena, close_stream, stream);
}

DIR *open_directory(struct arena *arena, const char *path) {
    DIR *directory = opendir(path);
    if (!directory)
        arena_fail(arena, FAILURE_INPUT, "%s: cannot read: %s", path, strerror(errno));
    arena_on_destroy(arena, close_directory, directory);
    return directory;
}
