/* Where in the plan a run failed, and where the inputs of that operation came from. */
#pragma once

#include "analysis/run/run.h"

/* A value that the failed operation depends on. Steps are a tree, in preorder. */
struct input_step {
    uint32_t depth;      /* 0: an input of the failed operation */
    uint32_t op;         /* that computed it; NO_INDEX for a parameter or a loop's variable */
    symbol variable;     /* the script's name for it, or 0 */
    uint32_t input;      /* which of its reader's variable inputs it is, from 0 */
    bool is_alternative; /* another place that may have set the same input as the step before */
    bool is_repeated;    /* an earlier step is the same operation, and has its inputs */
    bool is_cut;         /* its inputs were not followed */
    bool loses_size;     /* its size is unknown, and that of its inputs is not */
};

struct failure_site {
    struct model *model; /* the run's, or a recompiled block that holds the very instruction */
    uint32_t op;
    bool is_exact;     /* the opcode and all names agree; else this is the best guess */
    bool lacks_memory; /* the error is an OutOfMemoryError */
    uint32_t rivals;   /* other operations that match as well */
    VEC(struct input_step) inputs;
};

/* NULL if the run did not fail, or nothing in its plans matches. Without `whole`, only the
 * nearest inputs are traced. */
struct failure_site *find_failure_site(struct arena *arena, const struct run *run, bool whole);

bool ran_out_of_memory(const struct run *run);

/* In the run's plan: of the operations of the class that Java's trace names, the first to run that
 * the heap cannot safely hold, or else the largest. NO_INDEX without such an error or operation. */
uint32_t find_out_of_memory(const struct run *run);
