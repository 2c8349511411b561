/* Calls that the model does not follow, behind which work can grow unseen. */
#pragma once

#include "ir/plan.h"
#include "model/model.h"

/* The first call that can be reached and is not followed: eval(), paramserv() or a recursive one.
 * NO_INDEX if there is none. */
uint32_t unfollowed_call(struct model *model);

/* The first eval() that can be reached and may run a function that the plan lacks, or NO_INDEX. */
uint32_t call_out_of_plan(struct model *model);

/* The first eval() of a script that runs an unoptimized copy, or NO_INDEX. */
uint32_t call_beside_copy(struct model *model);

/* Whether a function that both plans have unoptimized, as eval() runs it, differs. */
bool unoptimized_copies_differ(struct arena *arena, const struct plan *old, const struct plan *new);
