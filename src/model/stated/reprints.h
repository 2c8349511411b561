/* Which block of a plan a reprint is of, and which of their operations are the same. */
#pragma once

#include "ir/plan.h"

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
