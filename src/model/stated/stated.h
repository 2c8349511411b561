/* What a plan says, read off without running it. */
#pragma once

#include "ir/script_info.h"
#include "systemds/heap.h"

/* Who calls whom, from the printed call tree and the call operations. */

struct call_edge {
    uint32_t caller, callee; /* functions */
    uint32_t sites;          /* call operations; 0 where only the printed tree tells */
    uint32_t first_site;     /* an operation, or NO_INDEX */
    uint32_t loop_depth;     /* the most loops around any site, within the caller */
    bool on_cycle;
};

struct call_node {
    uint32_t first_edge, end_edge; /* its callees, each once, in the order of their first call */
    uint32_t loop_depth; /* the most loops around it on any call path; cycles count once */
    bool reachable;      /* from the main program */
    bool recursive;
};

/* Unoptimized copies have no edges and are not reachable. */
struct call_graph {
    struct call_node *nodes; /* one per plan->functions */
    VEC(struct call_edge) edges;
    uint32_t *callees_first; /* every function, after all it calls (cycles aside) */
};

/* A call by a name that only the run spells out. */
struct named_call {
    uint32_t op, callee;
};

struct call_graph *call_graph_of(struct arena *arena, const struct plan *plan,
                                 const struct named_call *named, uint32_t named_count);

/* The function with that key, name or name without its m_ prefix; "main" for the main program.
 * Fails with FAILURE_USAGE, suggesting near names, if there is none or several. */
uint32_t find_function(struct arena *arena, const struct plan *plan, const char *name);

/* Where the values that a function reads come from, across its blocks: reaching definitions. */

/* For one function. Time and memory grow with its size, so build it only for those asked about. */
struct dataflow;

struct dataflow *dataflow_of(struct arena *arena, const struct plan *plan, uint32_t function);

struct origin {
    /* The operation that computed the value: never a copy, a TRead or a TWrite of another value,
     * but perhaps the createvar of a file or the assignment of a literal. NO_INDEX where the
     * function did not set it: a parameter, or the variable of a for loop. */
    uint32_t op;
    uint32_t setter; /* the copy or TWrite that last passed it out of a block, else `op` */
    symbol variable; /* the name under which it left its block, or else is read; may be 0 */
    bool carried;    /* it arrives only from an earlier iteration of a loop */
};

typedef VEC(struct origin) origin_vec;

/* A value that may have been set in more places than this reports the nearest. */
enum { MAX_ORIGINS = 16 };

/* Where a ROLE_INPUT operand of the function may come from, each place once: several after
 * branches and in loops. Takes bounded time. Valid until the next call. */
origin_vec dataflow_origins(struct dataflow *flow, const struct operand *input);

/* The memory that one operation needs, and the budget that SystemDS holds it against. Bytes are
 * doubles, so that no dimensions overflow them; UNKNOWN where the dump does not tell. */

static inline double shape_bytes(const struct shape *shape) {
    return matrix_bytes((double)shape->rows, (double)shape->cols, (double)shape->nonzeros);
}

/* The hop that an operand refers to, or NULL. */
static inline const struct operation *hop_input(const struct plan *plan,
                                                const struct operand *operand) {
    return operand_is_hop(operand) ? input_producer(plan, operand) : NULL;
}

/* A scalar prints as 0 x 0, or with unknown dimensions, no block size and no estimate. */
static inline bool hop_yields_scalar(const struct plan *plan, const struct operation *op) {
    const struct shape *shape = op_shape(plan, op);
    return (shape->rows == 0 && shape->cols == 0) ||
           (shape->rows < 0 && shape->cols < 0 && shape->block_sizes[0] <= 0 &&
            op_estimate(plan, op)->output <= 0);
}

/* Whether the operation's result is a scalar, or it has none. */
bool op_yields_scalar(const struct plan *plan, const struct operation *op);

/* Of the operation's result; 0 for a scalar. */
double op_result_bytes(const struct plan *plan, const struct operation *op);

/* The local budget in bytes, or UNKNOWN where the dump has no header. */
double plan_budget(const struct plan *plan);

/* A few matrices of unknown size take this much at the least, which is to say nothing. */
#define UNSIZED_BYTES 1000

/* Inputs, scratch space and result together. */
struct need {
    double bytes;  /* of the parts whose size is known */
    bool at_least; /* a part's size is unknown */
    enum certainty certainty;
};

struct need need_within(struct range bytes, bool stated);

/* The most that SystemDS itself takes a result for, or UNKNOWN: a hop's estimate, or the budget
 * where it chose the driver over a cluster. */
double op_result_bound(const struct plan *plan, const struct operation *op);

/* Whether a hop's total rests on known dimensions, and so holds at run time. */
bool hop_states_need(const struct plan *plan, const struct operation *op);

/* For an instruction of a script, SystemDS's own estimate, if it knew the sizes; else 0. UNKNOWN if
 * it will never learn them, once a loop has resized an argument of the function. */
int64_t compiled_need(const struct plan *plan, uint32_t op);

/* Like op_result_bytes(), but a hop's own estimate counts where it knows more than the shape:
 * a worst-case bound, or an inferred density. Never the whole-heap placeholder. */
double op_output_bytes(const struct plan *plan, const struct operation *op);

/* A hop's printed total, less any placeholder. For an instruction it sees only the inputs made in
 * its own block. */
struct need op_need(const struct plan *plan, const struct operation *op);

/* Whether it computes, and so needs memory: no bookkeeping, read, reblock, checkpoint, list, call
 * of a function, look at metadata or hop that is fused away. */
bool op_needs_memory(const struct plan *plan, const struct operation *op);

/* The readers of a result, and transpositions that a product absorbs, so that they never run. */

/* The first operation of its block after `after` that reads the result of `op`, or NO_INDEX. */
uint32_t next_reader(const struct plan *plan, uint32_t op, uint32_t after);

/* Whether it is t(X) %*% X or X %*% t(X), which runs as tsmm. */
bool hop_is_self_product(const struct plan *plan, const struct operation *op);

/* Such a transposition mostly prints no execution type, but it does where another hop's rule has
 * asked for it. */
bool hop_is_absorbed(const struct plan *plan, const struct operation *op);

/* For a hop or an instruction: once its sizes are known, a product may absorb it. */
bool only_products_read(const struct plan *plan, const struct operation *op);

/* The one operation of its block that reads its result, or NULL. */
const struct operation *only_reader(const struct plan *plan, const struct operation *op);

/* Which block of a plan a reprint is of, and which of their operations are the same. */

/* An operation by its local opcode, or a variable of the script. */
struct block_item {
    symbol name;
    uint32_t op; /* NO_INDEX for a variable */
};

typedef VEC(struct block_item) block_item_vec;

struct reprinted_block {
    const struct plan *plan;
    uint32_t block;
    uint32_t next; /* with the same lines */
    bool has_items;
    block_item_vec items;
};

struct reprint_matcher {
    struct arena *scratch;
    struct symbols names;
    struct map by_lines; /* to the first candidate */
    VEC(struct reprinted_block) candidates;
};

/* `plan` may be NULL. */
struct reprint_matcher reprint_matcher_of(struct arena *scratch, const struct plan *plan);

/* Lists the reprint's items, and gives the candidate that it is of, or NO_INDEX. */
uint32_t match_reprint(struct reprint_matcher *matcher, const struct plan *reprint,
                       block_item_vec *items);
uint32_t add_candidate(struct reprint_matcher *matcher, const struct plan *plan, uint32_t block);

/* The operations with one local opcode, on one side. */
struct op_family {
    const struct plan *plan;
    const struct block_item *items;
    uint32_t count;
    uint32_t local, distributed; /* those that are not scalar steps */
    const char *local_opcode, *distributed_opcode;
};

/* Those of that name from `*next` on, which it moves past them. */
struct op_family take_family(const struct plan *plan, const block_item_vec *items, uint32_t *next,
                             symbol name);

/* For each operation, the largest shape that a reprinted block gives it, or NULL. Without reprints
 * the array itself is NULL. */
const struct shape **reprinted_shapes(struct arena *arena, const struct plan *plan);
