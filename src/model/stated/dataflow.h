/* Where the values that a function reads come from, across its blocks: reaching definitions. */
#pragma once

#include "ir/plan.h"

/* For one function. Time and memory grow with its size, so build it only for those asked about. */
struct dataflow;

struct dataflow *dataflow_of(struct arena *arena, const struct plan *plan, uint32_t function);

struct origin {
    /* The operation that computed the value: never a copy, a TRead or a TWrite of another value,
     * but perhaps the createvar of a file or the assignment of a literal. NO_INDEX where the
     * function did not set it: a parameter, or the variable of a for loop. */
    uint32_t op;
    uint32_t setter; /* the copy or TWrite that last passed it out of a block, else `op` */
    symbol variable; /* the name under which it left its block, or else is read; may be 0 */
    bool carried;    /* it arrives only from an earlier iteration of a loop */
};

typedef VEC(struct origin) origin_vec;

/* A value that may have been set in more places than this reports the nearest. */
enum { MAX_ORIGINS = 16 };

/* Where a ROLE_INPUT operand of the function may come from, each place once: several after
 * branches and in loops. Takes bounded time. Valid until the next call. */
origin_vec dataflow_origins(struct dataflow *flow, const struct operand *input);
