/* An operation with one set of sizes, as the work rules see it, and how often it runs so. */
#pragma once

#include "model/handle.h"
#include "model/inference/inference.h"
#include "systemds/work.h"

struct task {
    uint32_t op;
    const struct execution *execution; /* NULL where only the dump's own sizes are known */
    struct runs runs;
    struct workload load;
    basis size_basis;
    bool has_vague_size; /* a dimension is a bound, or assumed */
    bool has_assumed_size;
    bool has_unknown_callers; /* `runs` counts only the loops around it */
};

struct task_source {
    struct model *model;

    bool *is_fetched; /* per operation: a local one of its block needs its result; may be NULL */
};

struct task_source task_source_of(struct arena *arena, struct model *model);

/* False if the operation does no work, or is never reached. */
bool first_task(const struct task_source *source, uint32_t op, struct task *task);
bool next_task(const struct task_source *source, struct task *task);

/* Whether its result is the content of a file. */
bool op_opens_file(const struct plan *plan, const struct operation *op);
