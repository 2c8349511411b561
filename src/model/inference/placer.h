/* Applies "systemds/placement.h" to the operations of a block, in order. */
#pragma once

#include "model/inference/inference.h"
#include "systemds/placement.h"

struct placer {
    const struct plan *plan;
    uint32_t first;
    struct sized_operation *sized; /* with their printed shapes, inputs and readers */
};

/* For the operations [first, end). */
struct placer placer_of(struct arena *arena, const struct plan *plan, uint32_t first, uint32_t end);

/* Once it has its need, and its inputs are placed. */
struct placement placer_place(const struct placer *placer, uint32_t op);

/* EXEC_SPARK, or EXEC_MR in a plan for MapReduce. */
enum exec_type cluster_exec(const struct plan *plan);

/* One operation by itself, with its printed shape. */
struct sized_operation sized_alone(const struct plan *plan, const struct operation *op);

/* With the sizes that SystemDS will see when it recompiles. */
void size_by_execution(struct sized_operation *sized, const struct execution *execution);

/* Whether SystemDS compiles the block again before it runs, by itself or with what is around it. */
bool block_may_be_replanned(const struct plan *plan, const struct block *block);

/* Whether a distributed operation sends this input, which is not its largest, to all executors. */
bool is_broadcast(const struct plan *plan, const struct operation *op, const struct value *input);
