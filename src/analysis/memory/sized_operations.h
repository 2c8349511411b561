/* A block's operations in the form that "systemds/placement.h" takes. */
#pragma once

#include "analysis/inference/inference.h"
#include "systemds/placement.h"

/* Fills `sized` for the operations [first, end): their printed shapes, inputs and readers. */
void link_sized_operations(const struct plan *plan, uint32_t first, uint32_t end,
                           struct sized_operation *sized);

/* One operation by itself, with its printed shape. */
struct sized_operation sized_alone(const struct plan *plan, const struct operation *op);

/* With the sizes that SystemDS will see when it recompiles. */
void size_by_execution(struct sized_operation *sized, const struct execution *execution);

/* Whether SystemDS compiles the block again before it runs, by itself or with what is around it. */
bool block_may_be_replanned(const struct plan *plan, const struct block *block);

/* Whether a distributed operation sends this input, which is not its largest, to all executors. */
bool is_broadcast(const struct plan *plan, const struct operation *op, const struct value *input);
