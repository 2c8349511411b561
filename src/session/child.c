#include "session/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { CANNOT_RUN = 127, KILLED = 128 };

struct child {
    pid_t id; /* also of its process group; 0 once it is reaped */
};

static void stop(void *resource) {
    struct child *child = resource;
    if (child->id <= 0)
        return;
    kill(-child->id, SIGKILL);
    waitpid(child->id, NULL, 0);
}

static _Noreturn void become(char *const *words, struct child_setup setup, pid_t parent) {
    /* In a group of its own, a launcher script dies together with what it started. */
    if (setup.is_users_own)
        setsid(); /* a mere group would be stopped when it reads the terminal */
    else
        setpgid(0, 0);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    signal(SIGTTOU, SIG_IGN);
    int streams[] = {setup.input, setup.output, setup.errors};
    for (int at = 0; at < 3; at++)
        streams[at] = fcntl(streams[at] < 0 ? open("/dev/null", O_RDWR | O_CLOEXEC) : streams[at],
                            F_DUPFD_CLOEXEC, 3);
    for (int at = 0; at < 3; at++)
        dup2(streams[at], at);
    if (!setup.is_users_own)
        setenv("LC_ALL", "C.UTF-8", 1);
    if (getppid() == parent && (!setup.folder || chdir(setup.folder) == 0))
        execv(words[0], words);
    _exit(CANNOT_RUN);
}

struct child *child_start(struct arena *arena, string_vec words, struct child_setup setup) {
    char **arguments = NEW_ARRAY(arena, char *, words.count + 1);
    memcpy((void *)arguments, (const void *)words.items, words.count * sizeof *arguments);
    struct child *child = NEW(arena, struct child);
    arena_on_destroy(arena, stop, child);
    pid_t parent = getpid();
    child->id = fork();
    if (child->id == 0)
        become(arguments, setup, parent);
    if (child->id < 0)
        arena_fail(arena, FAILURE_INPUT, "cannot start %s: %s", *arguments, strerror(errno));
    if (!setup.is_users_own)
        setpgid(child->id, child->id);
    return child;
}

int child_wait(struct child *child, int *interrupted) {
    static const int awaited[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};
    sigset_t signals, before;
    sigemptyset(&signals);
    for (size_t at = 0; at < COUNT_OF(awaited); at++)
        sigaddset(&signals, awaited[at]);
    sigprocmask(SIG_BLOCK, &signals, &before);
    *interrupted = 0;
    int status = 0;
    while (waitpid(child->id, &status, WNOHANG) == 0) {
        int received = sigwaitinfo(&signals, NULL);
        if (received > 0 && received != SIGCHLD) {
            /* A shell's background job ignores SIGINT, and so would the child. */
            kill(-child->id, *interrupted ? SIGKILL : SIGTERM);
            *interrupted = received;
        }
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    child->id = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : KILLED + WTERMSIG(status);
}
