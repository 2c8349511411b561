/* Where SystemDS runs an operation: the rules of release 3.4 for choosing an execution type. */
#pragma once

#include "systemds/opcodes.h"
#include "systemds/value.h"

enum reason_kind {
    REASON_NONE, /* it is not distributed */
    REASON_OVER_BUDGET,
    REASON_UNKNOWN_SIZE,
    REASON_NEVER_SIZED, /* SystemDS does not recompile it with its sizes */
    REASON_FOLLOWS_INPUT,
    REASON_DIMENSIONS,  /* more rows or columns than a local matrix can have */
    REASON_LOADS,       /* a reblock or checkpoint instruction, which no budget removes */
    REASON_UNEXPLAINED, /* it fits: the execution mode forces it, or the dump has no budget */
};

/* An operation as the rules see it. Dimensions and bytes are negative where they are unknown. */
struct sized_operation {
    enum placement_rule rule;
    double rows, cols, block_size;
    double bytes;      /* of its result; 0 for a scalar */
    double need;       /* of its inputs, its working memory and its result */
    double least_need; /* where the data decides it */
    bool has_huge_dimension, is_never_sized;
    bool is_checkpointed;
    uint32_t readers;
    /* Its first two matrices, if its block makes or reads them; and what it transposes. */
    const struct sized_operation *inputs[2], *transposed;
    bool has_other_operand; /* beside inputs[0], a matrix that is not in `inputs` */
    /* Of own_local_from() among its readers, the two lowest; INFINITY if they are not known. */
    double lowest_reader, second_lowest_reader;
    double local_from; /* of its own placement, which those after it need */
};

struct placement {
    /* It is local at `local_from` or more: 0 at any budget, INFINITY at none. Its own size would
     * let it be from `own_from`. */
    double local_from, own_from;
    enum reason_kind own_reason;            /* below `own_from` */
    const struct sized_operation *followed; /* what keeps it away above that; else NULL */
};

/* What SystemDS adds to an operation's inputs and result when it estimates its need. */
double working_bytes(const struct opcode *opcode, const struct value *result);

/* The copies that an operator makes of its first input, of which no estimate knows. */
struct range copied_bytes(const struct opcode *opcode, const struct value *input);
/* The budget from which its size alone lets it be local. */
double own_local_from(const struct sized_operation *op);

/* Its inputs must be placed. Operations follow their inputs onto Spark, but not into MapReduce. */
struct placement place_operation(const struct sized_operation *op, bool on_spark);

/* The same by its own size alone. */
struct placement location_alone(const struct sized_operation *op);

/* Below this budget a checkpoint puts a matrix on Spark, unless the driver has it already. */
double checkpointed_until(const struct value *matrix);

/* Whether an aggregate or a product then follows it, by the other readers in its block. */
bool follows_cached_input(const struct opcode *opcode, const struct value *input,
                          const struct value *result, uint32_t readers, uint32_t local_readers);

/* REASON_NONE if it is local with that budget. */
enum reason_kind reason_with(const struct placement *placement, double budget);

/* For t(X) %*% Y: the budget from which it runs as t(t(Y) %*% X), which needs no t(X). INFINITY if
 * that would gain nothing. It does not include X, which a local product adds. */
double swaps_factors_from(double rows, double inner, double cols);

/* As JSON spells it: "over-budget", "unknown-size", "follows-input", ...; NULL for REASON_NONE. */
const char *reason_name(enum reason_kind kind);
