/* Seeded plans for property tests: a program that a test can edit, printed with fresh noise. */
#pragma once

#include "base/arena.h"

enum { MODEL_FUNCTIONS = 4, MODEL_BLOCKS = 40, MODEL_STEPS = 16, MODEL_VARIABLES = 6 };

/* An input below these is a step of the same block. */
enum { FROM_CUT = 100, FROM_VARIABLE = 200 /* plus its number */ };

struct program_step {
    const char *opcode; /* binary */
    unsigned inputs[2];
    unsigned literal; /* stands in for the second input, unless it is 0 */
    unsigned rows;
    unsigned assigns; /* the number of a result variable, or 0 */
    bool spark;
};

struct program_block {
    const char *kind; /* "GENERIC", or a control block that holds the deeper blocks after it */
    unsigned depth;
    bool in_loop;
    bool reads_cut; /* the block before hands over its first step under a generated name */
    unsigned step_count;
    struct program_step steps[MODEL_STEPS];
};

/* The last function is the main program. */
struct program {
    bool is_hops;
    struct program_function {
        unsigned block_count;
        struct program_block blocks[MODEL_BLOCKS];
    } functions[MODEL_FUNCTIONS];
};

unsigned random_below(uint64_t *state, unsigned limit);

struct program *random_program(struct arena *arena, uint64_t seed, bool is_hops);

/* `noise` chooses names, ids, paths, lines, threads and the order of functions; with `reorders`,
 * the order of independent operations too. */
const char *print_program(struct arena *arena, const struct program *program, uint64_t noise,
                          bool reorders);
