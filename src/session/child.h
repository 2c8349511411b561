/* Another program, which never outlives its arena or this process. */
#pragma once

#include "base/vec.h"

#define CHILD_NOTHING (-1) /* /dev/null */

struct child_setup {
    int input, output, errors; /* descriptors, which the caller still owns */
    const char *folder;        /* NULL for the current one */
    bool is_users_own;         /* it keeps the user's locale, and may read the terminal */
};

struct child;

/* words[0] is the program's path. It gets a UTF-8 locale, or Java could not open every file. */
struct child *child_start(struct arena *arena, string_vec words, struct child_setup setup);

/* Its exit status, or 128 plus the signal. Ctrl-C and the like are passed on and waited out;
 * `interrupted` then gets the signal, else 0. The second one kills. */
int child_wait(struct child *child, int *interrupted);
