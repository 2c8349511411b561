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

FILE *open_stream(struct arena *arena, const char *path, const char *mode) {
    FILE *stream = fopen(path, mode);
    if (stream)
        arena_own_stream(arena, stream);
    return stream;
}

FILE *open_to_read(struct arena *arena, const char *path) {
    FILE *stream = open_stream(arena, path, "rbe");
    if (!stream)
        arena_fail(arena, FAILURE_INPUT, "%s: cannot open: %s", path, strerror(errno));
    return stream;
}

DIR *open_directory(struct arena *arena, const char *path) {
    DIR *directory = opendir(path);
    if (!directory)
        arena_fail(arena, FAILURE_INPUT, "%s: cannot read: %s", path, strerror(errno));
    arena_on_destroy(arena, close_directory, directory);
    return directory;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
