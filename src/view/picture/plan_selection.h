/* The operations that --lines and --focus ask for. */
#pragma once

#include "view/picture/plan_weights.h"

/* An enum visibility for each operation, or NULL if the options narrow nothing. `function` is the
 * one that --function names, or NO_INDEX. Fails with FAILURE_USAGE if nothing matches. */
const uint8_t *plan_selection(struct arena *arena, const struct plan *plan, uint32_t function,
                              const struct view_options *options);
