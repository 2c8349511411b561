/* Other programs: starting one, and finding those that a script needs. */
#pragma once

#include "base/base.h"

/* child.c: a program that never outlives its arena or this process. */

#define CHILD_NOTHING (-1) /* /dev/null */

struct child_setup {
    int input, output, errors; /* descriptors, which the caller still owns */
    const char *folder;        /* NULL for the current one */
    bool is_users_own;         /* it keeps the user's locale, and may read the terminal */
};

/* The first word is the program's path. */
struct command_line {
    struct arena *arena; /* also of the child */
    string_vec words;
};

void add_argument(struct command_line *line, const char *format, ...) PRINTF_LIKE(2, 3);
void add_words(struct command_line *line, const char *const *words);
#define ADD_WORDS(line, ...) add_words(line, WORD_LIST(__VA_ARGS__))

/* It gets a UTF-8 locale, or Java could not open every file. */
struct child *child_start(struct command_line line, struct child_setup setup);

struct ending {
    int status;       /* its exit status, or 128 plus the signal */
    bool was_stopped; /* by a signal to this process, or by the timeout */
};

/* Stops it after `timeout` seconds, unless 0. Ctrl-C and the like are passed on and waited out;
 * the second one kills. */
struct ending child_wait(struct child *child, double timeout);

/* installation.c: Java, SystemDS, Spark and the probe on this machine. */

struct installation {
    const char *java;
    const char *probe;    /* the jar, which is also the agent */
    const char *systemds; /* its jar */
    const char *class_path;
};

/* `systemds` is the folder that the user named, or NULL. Where something is missing, it fails with
 * the command that installs it. A plan for a single node needs no Spark. */
struct installation find_installation(struct arena *arena, const char *systemds, bool with_spark);

/* Starts a program under python/explain_plan/program.py; add its path and arguments. `named` is the
 * user's choice of a Python, or NULL. The journal goes into `folder`. */
struct command_line python_command(struct arena *arena, const char *named, const char *folder,
                                   const char *java_options);

/* `what` is wrong with it, as in "is Java 11". */
_Noreturn void refuse_java(struct arena *arena, const char *java, const char *what);

/* "java" with the class path and the options that SystemDS needs. Add options, then a class. */
struct command_line java_command(struct arena *arena, const struct installation *installation);
