/* Which blocks and values of two versions of a function correspond. */
#pragma once

#include "analysis/diff/canonical.h"

/* Partners are NO_INDEX where there is none. */
struct matched_side {
    const struct value_graph *graph;
    uint32_t *block_partners; /* per block of the whole plan; the caller provides it */
    uint32_t *node_partners;
};

struct matching {
    struct matched_side old, new;
};

/* Pairs siblings in order, by how alike their contents are. */
void match_blocks(struct arena *scratch, struct matching *matching);

/* After match_blocks(). Mostly within paired blocks, but a node that moved keeps its partner. */
void match_nodes(struct arena *scratch, struct matching *matching);

/* The input of `node` in that slot, or NULL. `hint` is its likely position. */
const struct value_input *input_in_slot(const struct value_graph *graph, uint32_t node,
                                        uint64_t slot, uint32_t hint);
