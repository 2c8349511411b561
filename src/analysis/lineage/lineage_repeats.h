/* Finds the loops in a sequence of operations: runs in which the same opcodes come again. */
#pragma once

#include "base/map.h"
#include "ir/lineage.h"

/* A shape is an opcode with its number of inputs, or a loop over a body of shapes. Loops with
 * one body have one shape however often they turn, so that an outer loop is found around them. */
struct lineage_repeats {
    struct symbols shapes;
    index_vec top;    /* the whole sequence, in shapes */
    struct map trips; /* by map_pair(the place in the sequence where a loop starts, its shape) */
};

/* `order` lists operations of `dag`, each after its inputs. */
struct lineage_repeats *lineage_repeats(struct arena *arena, const struct lineage_dag *dag,
                                        index_vec order, bool find_loops);

/* 0 for an operation. */
uint32_t shape_body_length(const struct lineage_repeats *repeats, symbol shape);
symbol shape_in_body(const struct lineage_repeats *repeats, symbol loop, uint32_t position);
