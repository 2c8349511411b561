/* Where the matrix variables of a hop plan begin and end. Instructions say so themselves, with
 * rmvar and the outputs of calls; hops need a backward liveness analysis. */
#pragma once

#include "analysis/memory/hop_steps.h"

enum lifetime_event_kind {
    LIFETIME_ENDS,   /* nothing reads the variable's value after the block */
    LIFETIME_BEGINS, /* the block's call returns it */
};

struct lifetime_event {
    symbol variable;
    uint32_t read; /* LIFETIME_BEGINS: the step of its first TRead, which tells its size */
    uint32_t call; /* LIFETIME_BEGINS: an operation */
    uint32_t next; /* of the same block, or NO_INDEX */
    enum lifetime_event_kind kind;
};

/* Only so many of a call's matrices are matched with the callee's variables. */
enum { MAX_MATCHED_ARGUMENTS = 64 };

struct lifetimes;

struct lifetimes *lifetimes_create(struct arena *arena, const struct hop_steps *steps);

/* Analyses the function that `steps` holds now. `call` is a hop that calls it, or NO_INDEX. */
void lifetimes_analyse(struct lifetimes *lifetimes, uint32_t call);

/* What happens at the end of a block: the first event for NULL, else the one after; NULL at last.
 */
const struct lifetime_event *lifetimes_next(const struct lifetimes *lifetimes, uint32_t block,
                                            const struct lifetime_event *event);

/* Which of the call's matrix arguments the variable starts as, from 0; else NO_INDEX. */
uint32_t lifetimes_argument(const struct lifetimes *lifetimes, symbol variable);
