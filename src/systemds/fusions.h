/* The rewrites by which SystemDS, once it knows a block's sizes, spares a matrix as large as an
 * input: the operation's only reader computes it on the fly. */
#pragma once

#include "systemds/opcodes.h"

/* An operation and its only reader. */
struct fusion_site {
    const struct opcode *own, *reader;
    uint32_t matrices, full; /* among its inputs; `full`: with as many cells as its result */
    bool is_first;           /* of the reader's inputs */
    bool is_wide;            /* its result has several columns */
    bool has_equal_partner;  /* the reader's other input is a matrix of the same shape */
};

bool is_fused_into_reader(const struct fusion_site *site);

/* Whether the two become X + s * Y or X - s * Y, whose result SystemDS leaves dense. */
bool fuses_to_scaled_sum(const struct opcode *own, const struct opcode *reader);
