/* Transpositions in hop plans that a matrix product absorbs, so that they never run. */
#pragma once

#include "ir/plan.h"

/* Whether it is t(X) %*% X or X %*% t(X), which runs as tsmm. */
bool hop_is_self_product(const struct plan *plan, const struct operation *op);

/* Such a transposition mostly prints no execution type, but it does where another hop's rule has
 * asked for it. */
bool hop_is_absorbed(const struct plan *plan, const struct operation *op);

/* For a hop or an instruction: once its sizes are known, a product may absorb it. */
bool only_products_read(const struct plan *plan, const struct operation *op);

/* The one operation of its block that reads its result, or NULL. */
const struct operation *only_reader(const struct plan *plan, const struct operation *op);
