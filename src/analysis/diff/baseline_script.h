/* The part of a script's baseline that its runtime plan does not tell. */
#pragma once

#include "ir/kept_script.h"

/* The records that go with baseline_of(plan), for plan->kept; NULL unless it is of a script. */
struct script_info *baseline_script_of(struct arena *arena, const struct plan *plan);

/* Equal for plans that keep the same, in whatever order their instructions come. */
uint64_t baseline_script_digest(struct arena *arena, const struct plan *plan);
