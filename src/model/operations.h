/* A model, and the results, needs and runs of one operation or block, by its index in the plan. */
#pragma once

#include "ir/dump.h"
#include "model/inference/inference.h"
#include "model/stated/stated.h"
#include "systemds/fit.h"

/* It works each fact out when first asked, and keeps it. Its plan never changes, so threads may
 * share a plan, each with a model of its own. */
struct model {
    const struct plan *plan;
    struct arena *arena;
    struct cache *cache;
    struct settlements settled; /* see model_settle() */
    const struct like *like;    /* what it has learnt from a measured run, or NULL */
};

/* It lives as long as the arena. */
struct model *model_create(struct arena *arena, const struct plan *plan);

/* Gives each section that is a plan its model. */
void model_sections(struct dump *dump);

/* NULL for NULL. */
static inline const struct plan *model_plan(const struct model *model) {
    return model ? model->plan : NULL;
}

/* Of the runtime plan with all that is known of its script, be the model one of a baseline or of a
 * script's hops. NULL if no script is known. */
struct model *model_as_compiled(struct model *model);

/* Frees the facts and all that they point to, for a caller that goes through many plans. */
void model_forget(struct model *model);

static inline const struct operation *op_in(const struct plan *plan, uint32_t op) {
    return &plan->ops.items[op];
}

static inline enum op_class class_in(const struct plan *plan, uint32_t op) {
    return op_class_of(op_in(plan, op));
}

static inline bool is_in_unoptimized(const struct plan *plan, uint32_t op) {
    return plan->functions.items[function_of_op(plan, op)].unoptimized;
}

static inline const char *key_of_function(const struct plan *plan, uint32_t function) {
    return plan_text(plan, plan->functions.items[function].key);
}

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

/* As the plan prints it. */
static inline bool has_unknown_size(const struct plan *plan, const struct operation *op) {
    return op->shape && (op_shape(plan, op)->rows < 0 || op_shape(plan, op)->cols < 0);
}

/* Whether it is generated with one number in all its cells. */
static inline bool is_filled_alike(const struct value *value) {
    return (value->flags & VALUE_UNIFORM) && value->least == value->most &&
           value_density(value).low == 1;
}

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
/* Its arguments' values, and at `argument_count` its result. */
static inline const struct value *value_in(const struct execution *execution, uint32_t at) {
    return at < execution->argument_count ? execution->arguments[at].value : execution->result;
}
/* The operations that have any, in the order in which they first run. */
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

/* Whether an instruction gives the same result for the same inputs. A call does if all that its
 * callee runs does, and it has a result. */
bool is_repeatable(struct model *model, uint32_t op);

/* The loops around each block, by way of the call through which its function runs most often. */

struct nest {
    uint32_t loop; /* the innermost, perhaps in a caller or the block itself; or NO_INDEX */
    uint32_t loops, parfors;
};

struct nesting {
    struct model *model;
    struct nest *blocks;
    uint32_t *calls; /* per function, that call; NO_INDEX for none. They form no cycle. */
};

struct nesting nesting_of(struct arena *arena, struct model *model);

static inline struct nest nest_of_op(const struct nesting *nesting, uint32_t op) {
    return nesting->blocks[nesting->model->plan->ops.items[op].block];
}

/* What lies around a block, without the block itself. */
struct nest nest_around(const struct nesting *nesting, uint32_t block);

/* What only the data can tell, and was assumed: each thing once, with what rests on it. */

/* Weightiest first, and those that are settled last. */
const assumption_vec *plan_assumptions(struct model *model);

/* What the shapes of its inputs and its result rest on, in any run; its place rests on the same. */
basis size_basis(struct model *model, uint32_t op);

/* Not for a size that is taken at its bound, such as all the rows before a filter. */
static inline bool size_is_assumed(struct model *model, uint32_t op) {
    return is_guess(size_basis(model, op));
}

bool basis_has(struct model *model, basis set, const struct assumption *assumption);

/* Settles assumptions by their keys, unless the user has. The model forgets what it knew. */
void model_settle(struct model *model, const struct settlement *settlements, uint32_t count);

/* The operation at which a script is sure to fail, because its operands cannot fit. */

struct misfit_operand {
    const struct value *value;
    symbol name;     /* as the instruction reads it; 0 for an entry of a list */
    uint32_t origin; /* the operation that made or read it */
};

struct mismatch {
    uint32_t op;
    const struct mismatch *inside; /* if `op` is a call: what fails in its callee */
    struct misfit misfit;
    struct misfit_operand operands[2];
};

/* The first in the main program, or NULL. It rests on nothing that is assumed or extrapolated, and
 * every run reaches it. A dump has none: it does not tell which result of a call is which. */
const struct mismatch *plan_mismatch(struct model *model);
