/* Where the matrix variables of a hop plan begin and end. Instructions say so themselves, with
 * rmvar and the outputs of calls; hops need a backward liveness analysis. */
#pragma once

#include "ir/plan.h"

enum lifetime_event_kind {
    LIFETIME_ENDS,   /* nothing reads the variable's value after the block */
    LIFETIME_BEGINS, /* the block's call returns it */
};

struct lifetime_event {
    symbol variable;
    uint32_t read; /* LIFETIME_BEGINS: the first TRead, which tells its size */
    uint32_t call; /* LIFETIME_BEGINS */
    uint32_t next; /* of the same block, or NO_INDEX */
    enum lifetime_event_kind kind;
};

/* Only so many of a call's matrices are matched with the callee's variables. */
enum { MAX_MATCHED_ARGUMENTS = 64 };

struct lifetimes;

struct lifetimes *lifetimes_create(struct arena *arena, const struct plan *plan);

/* Analyses one function, and forgets the one before. `call` is a hop that calls it, or NO_INDEX. */
void lifetimes_analyse(struct lifetimes *lifetimes, uint32_t function, uint32_t call);

/* What happens at the end of a block: the first event for NULL, else the one after; NULL at last.
 */
const struct lifetime_event *lifetimes_next(const struct lifetimes *lifetimes, uint32_t block,
                                            const struct lifetime_event *event);

/* Which of the call's matrix arguments the variable starts as, from 0; else NO_INDEX. */
uint32_t lifetimes_argument(const struct lifetimes *lifetimes, symbol variable);

/* The variable of a TRead or TWrite; 0 if it has none. */
symbol hop_variable(const struct plan *plan, const struct operation *op);

/* Whether the operand is a hop whose result is no scalar. */
bool operand_is_matrix_hop(const struct plan *plan, const struct operand *operand);
