/* A hash of a plan's control structure and data flow that no compilation noise changes. */
#pragma once

#include "ir/plan.h"

/* "v1:" and 16 hexadecimal digits. Users store it: docs/regressions.md says what goes in. */
const char *plan_fingerprint(struct arena *arena, const struct plan *plan);
