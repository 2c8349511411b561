/* Follows the values of one function from its first block to its last, and sums the function up
 * for its callers. Private to "analysis/memory/driver_memory.h". */
#pragma once

#include "analysis/memory/driver_memory.h"
#include "analysis/memory/lifetimes.h"
#include "analysis/memory/live_values.h"
#include "base/map.h"

enum record_flag {
    RECORD_SEEN = 1,
    RECORD_AT_LEAST = 2,
    RECORD_HAS_PARAMETER = 4, /* its need is complete only once the callers are known */
    RECORD_DOUBTED = 8,       /* counted among the unknown sizes or calls */
};

/* What is kept per operation. */
struct op_records {
    uint8_t *flags;
    double *needs; /* instructions only */
    double *live;  /* MEMORY_FULL: the function's own bytes there, plus one; 0 if it moves none */
};

struct reader {
    uint32_t op; /* or NO_INDEX */
    symbol name;
};

/* A value that a function gets from its caller. */
struct parameter {
    struct reader local, distributed; /* the first operation on each side that reads it */
    struct need size;                 /* the largest that any call passes */
    bool passed;
    bool is_matrix; /* else its type is not printed */
};

/* A call hands a value of that size, or else a parameter of its own, to the callee's `target`. */
struct argument {
    struct need size;
    uint32_t source, target;
};

struct parameter_use {
    uint32_t op, parameter;
};

/* A variable that is left when a function ends. */
struct result {
    struct value value;
    symbol name;
    uint32_t same_as; /* the first result with this value */
    uint32_t taken;   /* the last call that gave it to an output */
    uint32_t copied;  /* the last call that took its value, which is `copy` in that caller */
    uint32_t copy;
};

/* Parameters are not counted: they are the caller's. */
struct function_memory {
    double peak;
    uint32_t peak_op; /* NO_INDEX without any; a call if the peak lies in a callee */
    uint32_t first_argument, end_argument;
    uint32_t first_result, end_result;
    uint32_t unknown_sizes, unknown_calls;
    bool doubtful; /* it or a callee has some of those */
    bool walked;
};

struct pending_transfer {
    uint32_t transfer, value;
    symbol variable;
};

/* Per step of a hop plan, while its block runs. */
struct step_state {
    uint32_t value;
    uint32_t readers; /* still to run */
    uint8_t read_in;  /* fused hops: the places that their inputs were brought to */
};

struct memory_walk {
    struct arena *arena; /* for what does not outlive the analysis */
    const struct plan *plan;
    const struct call_graph *calls;
    struct arena *result_arena;
    struct driver_memory *memory;
    struct op_records records;
    struct function_memory *functions;
    index_vec order; /* of the functions: callees first */
    VEC(struct parameter) parameters;
    VEC(struct argument) arguments;
    VEC(struct parameter_use) parameter_uses;
    VEC(struct result) results;
    struct map parameter_index; /* by function and name; for hops by function and position */
    struct map result_index;    /* by function and name; instructions only */
    struct map transfer_index, parfor_index;
    uint32_t calls_made;
    double largest_need;

    /* The function being walked. */
    uint32_t function;
    struct function_memory own;
    struct live_values live;
    uint32_t doubts;
    uint32_t first_looped_value; /* the first made in the outermost open loop, or NO_INDEX */
    uint32_t *repeated;          /* per loop: the last walk that went through it twice */
    uint32_t walks;
    VEC(struct pending_transfer) looped_transfers;
    index_vec open_parfors; /* in memory->parfors; live.tallies runs parallel */
    bool revisiting;        /* only to list what is live at the peak */
    bool listed;

    /* Instructions. */
    uint32_t *declaration; /* per symbol: its last createvar */
    uint32_t *scalar_in;   /* per symbol: the last walk that saw it typed as a scalar */
    uint32_t scalars_walk;
    index_vec files; /* the variables that name a file in the current block */
    index_vec held;

    /* Hops. */
    struct hop_steps steps;
    struct lifetimes *lifetimes;
    uint32_t *first_call; /* per function */
    VEC(struct step_state) states;
    index_vec stack;
};

/* Fills walk->functions[function]; its callees come first. */
void walk_function(struct memory_walk *walk, uint32_t function);

/* Adds to memory->live what the function holds at its peak. */
void list_live_values(struct memory_walk *walk, uint32_t function);

/* For the walks over a block's own operations, in memory_walk_instructions.c and _hops.c. */

void walk_instructions(struct memory_walk *walk, uint32_t first, uint32_t end);
void walk_hops(struct memory_walk *walk, uint32_t block);
void apply_lifetimes(struct memory_walk *walk, uint32_t block);

static inline struct value *walk_value(const struct memory_walk *walk, uint32_t value) {
    return &walk->live.values.items[value];
}

/* Where an operation of this type reads its inputs and leaves its result. */
enum place place_of(enum exec_type exec);

/* A read or a reblock is lazy, and a list or eval() only passes references on. */
bool op_touches_data(const struct operation *op);

uint32_t make_value(struct memory_walk *walk, double bytes, uint32_t op, enum place place);

/* A value for the parameter that has this key in `parameter_index`. */
uint32_t make_parameter(struct memory_walk *walk, uint32_t key, uint32_t op, bool is_matrix);

/* The reader needs the value there. `variable` names it in this function, or is 0. */
void bring_value(struct memory_walk *walk, uint32_t index, enum place place, struct reader reader,
                 symbol variable);

/* Makes it memory->largest if it is. `at_most` is a cheap bound on its need. */
void consider_largest(struct memory_walk *walk, uint32_t op, double at_most);

/* Notes the live memory at an operation, with `scratch` bytes that only it uses. */
void sample_memory(struct memory_walk *walk, uint32_t op, double scratch);

/* The function that a call runs; else NO_INDEX, and the peak becomes a lower bound. */
uint32_t enter_call(struct memory_walk *walk, uint32_t op);
void pass_argument(struct memory_walk *walk, uint32_t callee, uint32_t key, uint32_t value,
                   symbol variable);

/* Whether it runs functions that only the run will name: eval() and paramserv(). */
bool op_calls_indirectly(const struct operation *op);
void doubt_call(struct memory_walk *walk, uint32_t op);

/* The function whose peak a call adds, or NO_INDEX. */
uint32_t counted_callee(const struct memory_walk *walk, uint32_t op);
