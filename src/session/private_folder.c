/* A folder that is removed however this process ends. */
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "session/session.h"

enum { MOST_DEPTH = 64, PAUSE_MS = 10, MOST_PAUSES = 300 };

struct private_folder {
    char path[PATH_MAX];
    const char *emptied;
    pid_t sweeper;
    int alive; /* a pipe's end, which our children inherit; -1 if there is none */
};

/* By descriptors, so that a link that takes a folder's place leads nowhere. */
/* NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH bounds it */
static void remove_tree(int parent, const char *name, unsigned depth) {
    int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
    for (const struct dirent *entry; folder && depth < MOST_DEPTH && (entry = readdir(folder));) {
        char target[PATH_MAX] = "";
        if (!depth && text_starts_with(entry->d_name, "also-") &&
            readlinkat(descriptor, entry->d_name, target, sizeof target - 1) > 0)
            remove_tree(AT_FDCWD, target, 1);
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            remove_tree(descriptor, entry->d_name, depth + 1);
    }
    if (folder)
        closedir(folder);
    unlinkat(parent, name, descriptor < 0 ? 0 : AT_REMOVEDIR);
}

static void sweep(const struct private_folder *folder) {
    remove_tree(AT_FDCWD, folder->path, 0);
    if (folder->emptied)
        rmdir(folder->emptied);
}

static _Noreturn void sweep_at_end_of(const struct private_folder *folder, int pipe) {
    setsid();
    close(folder->alive);
    for (char byte; read(pipe, &byte, 1) > 0;)
        continue;
    sweep(folder);
    _exit(0);
}

/* The sweeper has the last word, since a launcher may end before the JVM that it started. */
static void release(void *resource) {
    struct private_folder *folder = resource;
    if (folder->alive >= 0)
        close(folder->alive);
    for (int pauses = 0; folder->sweeper > 0 && pauses < MOST_PAUSES &&
                         waitpid(folder->sweeper, NULL, WNOHANG) == 0;
         pauses++)
        poll(NULL, 0, PAUSE_MS);
    sweep(folder);
}

static bool start_sweeper(struct private_folder *folder) {
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    folder->alive = ends[1];
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    folder->sweeper = fork();
    if (folder->sweeper == 0)
        sweep_at_end_of(folder, ends[0]);
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(ends[0]);
    return folder->sweeper > 0;
}

const char *private_folder(struct arena *arena, const char *emptied) {
    const char *named = getenv("TMPDIR"), *parent = named && *named ? named : "/tmp";
    struct private_folder *folder = NEW(arena, struct private_folder);
    char *path = arena_format(arena, "%s/explain-XXXXXX", parent);
    if (!mkdtemp(path) || !realpath(path, folder->path))
        arena_fail(arena, FAILURE_OUTPUT, "cannot make a folder in %s: %s; TMPDIR names another",
                   parent, strerror(errno));
    folder->emptied = emptied;
    folder->alive = -1;
    arena_on_destroy(arena, release, folder);
    if (!start_sweeper(folder))
        arena_fail(arena, FAILURE_OUTPUT, "cannot start a process: %s", strerror(errno));
    return folder->path;
}
