/* What the files that spell out operations share. */
#pragma once

#include "view/plan/describe.h"

/* Hops do not print their literals, nor on which side they stand. */
#define UNPRINTED "…"

struct describer {
    const struct plan *plan;
    struct writer *out;
    bool is_literal; /* a script's instructions too are spelt as they are */
    bool inlines;    /* writes a value's expression in place of its name */
    bool nests;      /* does so only for subexpressions, */
    int levels;      /* and for this many levels of them */

    const struct block *block; /* that the rest is about, or NULL */
    struct map last_reads;     /* of each variable's value from before the block */
    VEC(struct naming {
        uint32_t assignment; /* that names the result; for that assignment, itself; or NO_INDEX */
        uint32_t reads;
    }) namings; /* for each of its operations */
};

/* The assignment that gives the operation's result its name, or NO_INDEX. */
uint32_t naming_assignment(struct describer *describer, uint32_t op);

/* Whether the result has no name and one reader, and so is just a part of its expression. */
bool is_subexpression(struct describer *describer, uint32_t op);

void write_argument(struct describer *describer, const char *before, const struct operand *operand);

/* False unless it is a rand, sample or sinit whose operands are as expected. */
bool write_generator(struct describer *describer, const struct operation *op);

/* Whether it computes what a hop says, and is not a step that SystemDS put before or after. */
bool has_script_terms(const struct plan *plan, uint32_t op);

/* As the script's author would write it: "t(Z) %*% Z" for tsmm. Values without a name are written
 * out, as deep as fits in `columns`. */
void write_script_terms(struct writer *out, const struct plan *plan, uint32_t op, size_t columns);
