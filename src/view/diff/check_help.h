/* What each kind of failed check means, for a reader who sees it away from the command. */
#pragma once

#include "base/arena.h"

/* None is empty. */
struct check_help {
    const char *title, *description, *advice;
};

struct check_help check_help_for(struct arena *arena, const char *id);
