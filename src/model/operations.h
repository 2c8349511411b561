/* The results, needs and runs of one operation or block, by its index in the plan. */
#pragma once

#include "ir/script_info.h"
#include "model/handle.h"
#include "model/inference/inference.h"
#include "model/stated/calls.h"
#include "model/stated/need.h"

/* Calls. */

/* With those of eval() in a script, where the name is known. */
const struct call_graph *plan_calls(struct model *model);
/* As op_callee(), and for such an eval() the first function that it runs. */
uint32_t callee_of(struct model *model, uint32_t op);
/* Whether it is an eval() or paramserv() that can be reached, and whose work is not counted. */
bool is_unfollowed_call(struct model *model, uint32_t op);
/* Whether it is an unoptimized copy that no eval() is seen to run. */
bool is_idle_copy(struct model *model, uint32_t function);

/* Whether the plan was too large to follow to its end. */
bool is_too_large_to_follow(struct model *model);

/* Results. */

/* Its first result, at its largest; NULL for a scalar, and where it was not followed. */
const struct value *value_of(struct model *model, uint32_t op);
/* The same for a hop of a script, with the printed shape where no instruction computes it. Of
 * several results it is the largest, and of a write what is written. */
const struct value *value_of_hop(struct model *model, const struct script_hop *hop);

/* The size of its result: 0 for a scalar, else perhaps UNKNOWN. */
double bytes_of(struct model *model, uint32_t op);
/* How sure that is. */
enum certainty certainty_of_size(struct model *model, uint32_t op);

static inline bool is_worst_case(struct model *model, uint32_t op) {
    return certainty_of_size(model, op) == CERTAINTY_WORST_CASE;
}

/* The one figure that outputs give for a value's rows or columns, and for its size; or UNKNOWN. */
static inline double extent_shown(struct range extent) {
    return is_bounded(extent) ? extent.high : UNKNOWN;
}

static inline double bytes_shown(const struct value *value) {
    return is_bounded(value->bytes) ? value->bytes.likely : UNKNOWN;
}

/* Inputs, scratch space and result together: the most of any run. */
struct need need_of(struct model *model, uint32_t op);
/* What it holds on the driver at once: its need, and the copies that it works on. */
struct need held_at_once(struct model *model, uint32_t op);

/* Whether it computes or writes, wherever it runs. Bookkeeping, reads, reblocks, checkpoints and
 * hops that are fused away do not, nor does anything in an unoptimized copy. */
bool is_work(const struct plan *plan, uint32_t op);
/* The same, but also in a copy that eval() runs. */
bool does_work(struct model *model, uint32_t op);

/* Runs. */

/* NULL for bookkeeping, for an operation on scalars only, and for one that was not reached. In a
 * function that nothing calls by name, the runs are 0. */
const struct execution *executions_of(struct model *model, uint32_t op);
/* The one that needs most, or NULL. */
const struct execution *largest_execution(struct model *model, uint32_t op);
/* Those that have any, in the order in which they first run. */
const index_vec *executed_operations(struct model *model);

/* NULL for a loop that was not reached. */
const struct loop_trips *trips_of(struct model *model, uint32_t block);
/* How often a block's own operations run; 0 if it was not reached. */
struct runs block_runs(struct model *model, uint32_t block);
/* The same for an operation, but assumed from the loops around it where no call by name leads. */
struct runs runs_of(struct model *model, uint32_t op);
/* Whether it lies in a script's function that nothing calls, or in a branch that no run takes. */
bool never_runs(struct model *model, uint32_t op);

/* The loops around it, those around the calls that lead to it included. */
uint32_t loops_around(struct model *model, uint32_t op);
