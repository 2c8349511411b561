/* Near names, for a message about one that matches nothing. */
#pragma once

#include "base/vec.h"

/* "; did you mean a, b or c?" with the nearest few of `names`, or "" if none is near. */
const char *suggest_names(struct arena *arena, const char *wanted, const char *const *names,
                          size_t count);
