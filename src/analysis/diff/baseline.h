/* A plan without its noise, to be kept under version control. */
#pragma once

#include "ir/plan.h"

/* It has the same fingerprint, and write_raw_plan() prints it as a dump. Operations keep their
 * order, since the peak of memory depends on it. Of a script, `kept` has the entries to print. */
struct plan *baseline_of(struct arena *arena, const struct plan *plan);

/* Whether they have one fingerprint and budget, and keep the same of their scripts. */
bool baseline_stands_for(struct arena *arena, const struct plan *baseline, const struct plan *plan);
