/* What one run of an operator computes and moves, by the rules that its row names.
 * docs/work.md states the model. */
#pragma once

#include "systemds/opcodes.h"

/* A matrix or a frame. Every figure is known, or has been assumed. */
struct extent {
    double rows, cols, nonzeros, bytes;
};

enum { MOST_EXTENTS = 4 };

struct workload {
    const struct opcode *opcode;
    struct extent inputs[MOST_EXTENTS]; /* without scalars; the last stands for any further ones */
    uint32_t input_count;
    struct extent result; /* all 0 for a scalar */
    bool is_distributed;
    bool is_logical;   /* a hop: how it moves its data is yet to be chosen */
    bool is_mapped;    /* Spark's "map" form */
    bool is_fused;     /* it computes inside its reader, and touches nothing itself */
    bool is_symmetric; /* a product of a matrix with its transpose */
    bool is_in_place;
    bool is_constant;  /* all cells of its result are one number */
    bool is_collected; /* the driver fetches its result */
    bool is_text;      /* of a file */
    double recompiled; /* the share of its runs for which its block is compiled again */
};

struct work {
    double flops;
    double read, written; /* bytes of memory */
    double filed;         /* bytes read from files or written to them */
    double shuffled, broadcast, collected;
    double local_steps, distributed_steps; /* operations started */
    double recompiled;                     /* instructions */
};

/* What one core does in a second: operations, bytes or steps. */
struct rates {
    double flops;
    double read, written, filed;
    double shuffled, sent;
    double local_steps, distributed_steps;
    double recompiled; /* instructions */
    double evicted;
};

extern const struct rates nominal_rates;

/* The row for reading a file, which a runtime plan only declares. */
const struct opcode *file_reader(void);

struct work work_of_one_run(const struct workload *load);

void work_add(struct work *sum, const struct work *part, double times);

/* One figure for all its parts: the seconds that a nominal core would take. */
double work_cost(const struct work *work);
