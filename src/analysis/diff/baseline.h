/* A plan without its noise, to be kept under version control. */
#pragma once

#include "ir/plan.h"

/* It has the same fingerprint, and write_raw_plan() prints it as a dump. Operations keep their
 * order, since the peak of memory depends on it. */
struct plan *baseline_of(struct arena *arena, const struct plan *plan);

/* The plan's functions that it has, in its order. */
index_vec baseline_functions(struct arena *arena, const struct plan *plan);
