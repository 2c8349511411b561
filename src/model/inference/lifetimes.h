/* Where the matrix variables of a hop plan end. Instructions say so themselves, with rmvar; hops
 * need a backward liveness analysis. */
#pragma once

#include "ir/plan.h"

/* Nothing reads the variable's value after some block. */
struct lifetime_end {
    symbol variable;
    bool is_written; /* by its function, whose result it may be */
    uint32_t next;   /* of the same block: 1 + an index, or 0 */
};

struct lifetimes;

struct lifetimes *lifetimes_create(struct arena *arena, const struct plan *plan);

/* Analyses a function once. Returns how many matrix variables it
 * reads before any write: its parameters, and the results of its calls. */
uint32_t lifetimes_analyse(struct lifetimes *lifetimes, uint32_t index);

/* What ends with a block: the first for NULL, else the one after; NULL at last. */
const struct lifetime_end *lifetimes_next(const struct lifetimes *lifetimes, uint32_t block,
                                          const struct lifetime_end *end);

/* The variable of a TRead or a TWrite, or the name of a PRead; else 0. */
symbol hop_variable(const struct plan *plan, const struct operation *op);
