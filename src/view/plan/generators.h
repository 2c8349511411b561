/* The arguments of rand, sample and sinit, which an instruction prints as bare words. */
#pragma once

#include "ir/plan.h"

enum { MOST_GENERATOR_ARGUMENTS = 8 };

/* The call as a script would spell it, without the arguments that have their default. */
struct generator_call {
    const char *function;
    const struct operand *cells, *end_cells; /* the words of a first argument "1 2 3 4" */
    struct generator_argument {
        const char *name; /* NULL if it goes by position */
        const struct operand *value;
    } arguments[MOST_GENERATOR_ARGUMENTS];
    uint32_t count;
};

/* False for any other operation, and for one whose operands are not as expected. */
bool generator_call_of(const struct plan *plan, const struct operation *op,
                       struct generator_call *call);
