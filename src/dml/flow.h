/* How the statements of a main program or a function nest, and which feeds which. */
#pragma once

#include "dml/file.h"

/* The body of a loop or of one side of a branch. The first is the whole routine. */
struct dml_arm {
    uint32_t parent;     /* an earlier arm */
    uint32_t head;       /* the step of its loop or branch; NO_INDEX for the first */
    uint32_t first, end; /* steps */
    uint32_t end_token;
    uint32_t sibling; /* the other side of a branch, or NO_INDEX */
    uint32_t depth;
    bool is_loop, is_else;
};

struct dml_step {
    const struct dml_statement *statement;
    uint32_t arm;
};

struct dml_feed {
    uint32_t from, to; /* steps; `from` is NO_INDEX for what was set before the routine started */
    const char *variable;
    bool is_carried; /* into a loop's next trip */
};

struct dml_flow {
    VEC(struct dml_arm) arms;
    VEC(struct dml_step) steps;
    VEC(struct dml_feed) feeds; /* by `to`, which is steps.count for a function's results */
};

/* `function` is NULL for the main program. */
struct dml_flow dml_flow_of(struct arena *arena, const struct dml_file *file,
                            const struct dml_function *function);

/* Whether that is a parameter for a matrix, a frame or a list. `function` may be NULL. */
bool dml_takes_data(const struct dml_function *function, const char *name);

static inline bool dml_arm_holds(const struct dml_flow *flow, uint32_t arm, uint32_t step) {
    return !arm || (step >= flow->arms.items[arm].first && step < flow->arms.items[arm].end);
}
