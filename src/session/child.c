#include "session/session.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { CANNOT_RUN = 127, KILLED = 128, SECONDS_TO_STOP = 20, TICK_NS = 100000000 };

void add_argument(struct command_line *line, const char *format, ...) {
    VEC_PUSH(line->arena, line->words, FORMATTED(line->arena, format));
}

void add_words(struct command_line *line, const char *const *words) {
    for (; *words; words++)
        VEC_PUSH(line->arena, line->words, *words);
}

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

struct child *child_start(struct command_line line, struct child_setup setup) {
    struct arena *arena = line.arena;
    VEC_PUSH(arena, line.words, NULL);
    char *const *arguments = (char *const *)line.words.items;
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

struct ending child_wait(struct child *child, double timeout) {
    static const int awaited[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};
    sigset_t signals, before;
    sigemptyset(&signals);
    for (size_t at = 0; at < COUNT_OF(awaited); at++)
        sigaddset(&signals, awaited[at]);
    sigprocmask(SIG_BLOCK, &signals, &before);
    double due = timeout > 0 ? now_seconds() + timeout : INFINITY;
    bool was_stopped = false;
    int status = 0;
    while (waitpid(child->id, &status, WNOHANG) == 0) {
        int received = sigtimedwait(&signals, NULL, &(struct timespec){.tv_nsec = TICK_NS});
        if (now_seconds() > due)
            due = now_seconds() + SECONDS_TO_STOP;
        else if (received < 0 || received == SIGCHLD)
            continue;
        /* A shell's background job ignores SIGINT, and so would the child. */
        kill(-child->id, was_stopped ? SIGKILL : SIGTERM);
        was_stopped = true;
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    child->id = 0;
    return (struct ending){WIFEXITED(status) ? WEXITSTATUS(status) : KILLED + WTERMSIG(status),
                           was_stopped};
}
