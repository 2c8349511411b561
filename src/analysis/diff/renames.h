/* Variables and functions that have another name in the new plan, and are used as before. */
#pragma once

#include "base/map.h"
#include "ir/plan.h"

struct rename {
    uint32_t function; /* in the old plan */
    symbol old, new;   /* each of its own plan */
};

struct renames {
    const struct plan *new;
    VEC(struct rename) variables;
    struct map index;    /* into `variables`, by function and old name */
    uint32_t *functions; /* per old function: the new one that it was renamed to, or NO_INDEX */
};

struct renames *find_renames(struct arena *arena, const struct plan *old, const struct plan *new);

/* What the new plan calls a variable of that old function; NULL if it keeps its name. */
const char *renamed_variable(const struct renames *renames, uint32_t function, symbol name);
