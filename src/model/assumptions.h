/* What only the data can tell, and was assumed: each thing once, with what rests on it. */
#pragma once

#include "model/handle.h"
#include "model/inference/inference.h"

/* Weightiest first, and those that are settled last. */
const assumption_vec *plan_assumptions(struct model *model);

/* What the shapes of its inputs and its result rest on, in any run; its place rests on the same. */
basis size_basis(struct model *model, uint32_t op);
basis execution_basis(struct model *model, const struct execution *execution);

/* Not for a size that is taken at its bound, such as all the rows before a filter. */
static inline bool size_is_assumed(struct model *model, uint32_t op) {
    return is_guess(size_basis(model, op));
}

bool basis_has(struct model *model, basis set, const struct assumption *assumption);

/* Settles assumptions by their keys, unless the user has. The model forgets what it knew. */
void model_settle(struct model *model, const struct settlement *settlements, uint32_t count);
