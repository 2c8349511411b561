/* Which of a block's results can go by the name of the script variable that they end up in. */
#pragma once

#include "base/map.h"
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
