/* Which of a block's results can go by the name of the script variable that they end up in. */
#pragma once

#include "ir/plan.h"

struct value_names {
    struct arena *arena;
    const struct plan *plan;
    uint32_t block;        /* that the rest is about, or NO_INDEX */
    struct map last_reads; /* of each variable's value from before the block */
    /* Per operation of the block: the assignment that names its result; for that assignment,
     * itself; else NO_INDEX. */
    index_vec named_by;
    uint32_t counted_block; /* that `reads` is about, or NO_INDEX */
    index_vec reads;        /* of each operation's result */
};

struct value_names value_names_of(struct arena *arena, const struct plan *plan);

/* The assignment that gives the operation's result its name, or NO_INDEX. */
uint32_t naming_assignment(struct value_names *names, uint32_t op);

/* Whether the result has no name and one reader, and so is just a part of its expression. */
bool is_subexpression(struct value_names *names, uint32_t op);

/* "22" of _mVar22, _fVar22 or _Var22; NULL for any other name. */
const char *temporary_number(const char *name);

/* An operation of a compiled script as its author would write it: "t(Z) %*% Z" for tsmm. */

/* Whether it computes what a hop says, and is not a step that SystemDS put before or after. */
bool has_script_terms(const struct plan *plan, uint32_t op);

/* Values without a name are written out, as deep as fits in `columns`. */
void write_script_terms(struct writer *out, const struct plan *plan, uint32_t op, size_t columns);

/* The arguments of rand, sample and sinit, which an instruction prints as bare words. */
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
