/* Starts a Python program. The other end is python/explain_plan/program.py. */
#include <errno.h>
#include <math.h>
#include <strings.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"
#include "base/units.h"
#include "session/child.h"
#include "session/paths.h"
#include "session/private_folder.h"
#include "session/python_record.h"

enum { SECONDS_TO_COMPILE = 120 };

bool is_python_path(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && !strcasecmp(extension, ".py") && !is_directory(path);
}

static string_vec command_of(struct arena *arena, const struct python_run *run,
                             const char *folder) {
    struct python_installation found = find_python(arena, run->python);
    const char *options = arena_format(
        arena, "%s %s",
        run->heap > 0 ? arena_format(arena, "-Xmx%.0fm", floor(run->heap / MEGABYTE)) : "",
        run->cores ? arena_format(arena, "-XX:ActiveProcessorCount=%u", run->cores) : "");
    const char *const first[] = {found.python, found.launcher,       folder,   found.probe,
                                 options,      found.spare_packages, run->path};
    string_vec words = {0};
    for (size_t at = 0; at < COUNT_OF(first); at++)
        VEC_PUSH(arena, words, first[at]);
    VEC_EACH (argument, run->arguments)
        VEC_PUSH(arena, words, *argument);
    return words;
}

struct dump *session_run_python(struct session *session, const struct python_run *run) {
    struct arena *arena = session->arena, *running = arena_child(arena);
    if (access(run->path, R_OK) != 0)
        arena_fail(arena, FAILURE_INPUT, "%s: cannot open: %s", run->path, strerror(errno));
    const char *folder = private_folder(running, NULL);
    struct child *child = child_start(
        running, command_of(running, run, folder),
        (struct child_setup){STDIN_FILENO, run->output, run->errors, .is_users_own = true});
    struct run_ending ending = await_run(arena, child, run->timeout);
    FILE *stream = fopen(path_join(running, folder, "journal"), "rbe");
    if (!stream)
        arena_fail(arena, FAILURE_INPUT, "%s: %s before the program started%s", run->path,
                   ending.was_stopped
                       ? "Python was stopped"
                       : arena_format(arena, "Python ended with status %d", ending.status),
                   ending.was_stopped ? "" : "; it must be Python 3.8 or later");
    arena_own_stream(running, stream);
    /* The run's limit is not that of compiling its plan. */
    session->timeout = fmax(session->timeout, SECONDS_TO_COMPILE);
    struct dump *dump =
        record_of_journal(session, arena, read_journal(running, run->path, stream), ending);
    arena_destroy(running);
    return dump;
}
