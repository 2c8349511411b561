/* The rewrites by which SystemDS, once it knows a block's sizes, spares a matrix as large as an
 * input: the operation's only reader computes it on the fly. */
#pragma once

#include "systemds/opcodes.h"

/* The only reader of a result. */
struct sole_reader {
    const struct opcode *opcode;
    uint32_t matrices;      /* among its inputs; a hop does not tell */
    bool is_first;          /* that result, among its inputs */
    bool has_equal_partner; /* its other input is a matrix of the same shape */
};

struct fusion_site {
    const struct opcode *own;
    struct sole_reader reader;
    bool is_wide;            /* its result has several columns */
    uint32_t matrices, full; /* among its inputs; `full`: with as many cells as its result */
};

bool is_fused_into_reader(const struct fusion_site *site);

/* Whether the two become X + s * Y or X - s * Y, whose result SystemDS leaves dense. */
bool fuses_to_scaled_sum(const struct opcode *own, const struct opcode *reader);

/* A product of thin factors need not be built where a mask then keeps few of its cells, or a sum
 * takes them one by one: wdivmm, wsloss and their kin. */

enum { LONGEST_MASKING = 4 };

struct product_site {
    double rows, inner, cols;
    struct sole_reader readers[LONGEST_MASKING]; /* each of the one before */
    uint32_t count;
};

struct masked_product {
    uint32_t readers; /* that become one operator with the product; 0 for none */
    uint32_t mask;    /* which of them applies the mask, from 1; 0 if all cells are computed */
};

struct masked_product masked_product_at(const struct product_site *site);

/* An operator whose work stands for that of them all. */
const struct opcode *sampled_product(void);
