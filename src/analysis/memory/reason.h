/* Why an operation is distributed. */
#pragma once

#include "analysis/memory/need.h"
#include "base/units.h"

/* Estimates and budgets print in whole MB. */
#define HALF_MB (MEGABYTE / 2)

enum reason_kind {
    REASON_NONE, /* it is not distributed */
    REASON_OVER_BUDGET,
    REASON_UNKNOWN_SIZE,
    REASON_FOLLOWS_INPUT,
    REASON_DIMENSIONS,  /* more rows or columns than a local matrix can have */
    REASON_LOADS,       /* a reblock or checkpoint instruction, which no budget removes */
    REASON_UNEXPLAINED, /* it fits: the execution mode forces it, or the dump has no budget */
};

struct reason {
    enum reason_kind kind;
    struct need need;
    double excess;  /* REASON_OVER_BUDGET: bytes above the budget */
    uint32_t input; /* REASON_FOLLOWS_INPUT: the distributed operation that it follows */
};

/* For hops and instructions. `need` is from op_need() or driver_need(). */
struct reason why_distributed(const struct plan *plan, const struct operation *op,
                              struct need need);

/* As JSON spells it: "over-budget", "unknown-size", "follows-input", ...; NULL for REASON_NONE. */
const char *reason_name(enum reason_kind kind);

/* Whether its result or an input has more rows or columns than a local matrix can. */
bool has_huge_dimension(const struct plan *plan, const struct operation *op);
