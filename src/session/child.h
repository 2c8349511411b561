/* Another program, which never outlives its arena or this process. */
#pragma once

#include "base/base.h"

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
void add_arguments(struct command_line *line, const char *between_spaces);

/* It gets a UTF-8 locale, or Java could not open every file. */
struct child *child_start(struct command_line line, struct child_setup setup);

struct ending {
    int status;       /* its exit status, or 128 plus the signal */
    bool was_stopped; /* by a signal to this process, or by the timeout */
};

/* Stops it after `timeout` seconds, unless 0. Ctrl-C and the like are passed on and waited out;
 * the second one kills. */
struct ending child_wait(struct child *child, double timeout);
