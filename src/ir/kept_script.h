/* What a baseline keeps of its script beside the runtime plan: the machine, the functions'
 * signatures, the loops' variables and SystemDS's estimates. Nothing in it tells a line. */
#pragma once

#include "ir/script_info.h"

#define KEPT_TITLE "# BASELINE (version "
enum { KEPT_VERSION = 1 };

/* Derives `kept` from its records, anew, and makes it plan->kept. Its runtime plan is then `plan`
 * as it was compiled: with the cores and with `kept` as its script. */
void keep_script(struct plan *plan, struct script_info *kept,
                 const struct diagnostics *diagnostics);

/* Whether an "estimates" record has a field for it. */
static inline bool has_kept_estimate(const struct operation *op) {
    return !op_is_bookkeeping(op);
}

/* Nothing for a plan that keeps none. */
void write_kept_script(struct writer *out, const struct plan *plan);

/* The plan with all that is known of its script, or NULL if nothing is. */
static inline const struct plan *plan_as_compiled(const struct plan *plan) {
    return plan->kept ? plan->kept->runtime_plan : plan_is_compiled(plan) ? plan : NULL;
}
