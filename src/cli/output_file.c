#include "cli/file_guard.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

struct output_file {
    struct arena *arena;
    const char *path;      /* as the user wrote it */
    const char *target;    /* behind any symbolic link; NULL when writing in place */
    const char *temporary; /* while a file of this name exists */
    FILE *stream;
    struct writer *writer;
};

static _Noreturn void fail(const struct output_file *file) {
    arena_fail(file->arena, FAILURE_OUTPUT, "%s: cannot write: %s", file->path, strerror(errno));
}

static void discard(void *resource) {
    struct output_file *file = resource;
    if (file->stream)
        fclose(file->stream);
    if (file->temporary)
        unlink(file->temporary);
}

static const char *temporary_name(const struct output_file *file) {
    return arena_format(file->arena, "%s.%ld.tmp", file->target, (long)getpid());
}

/* A file without a name is gone even if the process is killed. Not every system has them. */
static int open_unnamed(const struct output_file *file) {
#ifdef O_TMPFILE
    const char *folder = path_folder(file->arena, file->target);
    if (folder && access("/proc/self/fd", X_OK) == 0)
        return open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
    return -1;
}

static int open_beside(struct output_file *file, const struct stat *existing) {
    file->target = path_resolve(file->arena, file->path);
    int descriptor = open_unnamed(file);
    if (descriptor < 0) {
        const char *name = temporary_name(file);
        descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        file->temporary = descriptor < 0 ? NULL : name;
    }
    if (descriptor >= 0 && existing)
        fchmod(descriptor, existing->st_mode & 0777);
    return descriptor;
}

struct output_file *output_file_open(struct arena *arena, const char *path) {
    struct output_file *file = NEW_WITH(arena, struct output_file, .arena = arena, .path = path);
    arena_on_destroy(arena, discard, file);
    struct stat status;
    bool exists = stat(path, &status) == 0;
    int descriptor = path_descriptor(arena, path);
    if (descriptor >= 0) /* opening it anew would lose its position */
        descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    else if ((exists && !S_ISREG(status.st_mode)) || text_ends_with(path, "/"))
        descriptor = open(path, O_WRONLY | O_CLOEXEC); /* devices and pipes cannot be replaced */
    else
        descriptor = open_beside(file, exists ? &status : NULL);
    if (descriptor < 0 || !(file->stream = fdopen(descriptor, "wb")))
        fail(file);
    file->writer = writer_to_stream(arena, file->stream, path);
    return file;
}

struct writer *output_file_writer(struct output_file *file) {
    return file->writer;
}

void output_file_commit(struct output_file *file) {
    writer_flush(file->writer);
    if (file->target && !file->temporary) {
        const char *name = temporary_name(file);
        const char *link = arena_format(file->arena, "/proc/self/fd/%d", fileno(file->stream));
        if (linkat(AT_FDCWD, link, AT_FDCWD, name, AT_SYMLINK_FOLLOW) != 0)
            fail(file);
        file->temporary = name;
    }
    FILE *stream = file->stream;
    file->stream = NULL;
    if (fclose(stream) != 0 || (file->target && rename(file->temporary, file->target) != 0))
        fail(file);
    file->temporary = NULL;
}
