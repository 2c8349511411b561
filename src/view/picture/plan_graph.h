/* A plan as a picture, plain or with what another analysis has to say about its parts. */
#pragma once

#include "view/graph.h"
#include "view/plan/describe.h"
#include "view/section_view.h"

/* Within the node budget. Fails with FAILURE_USAGE if the options name nothing in the plan. */
struct graph *plan_graph(struct arena *arena, const struct section *section,
                         const struct view_options *options);

enum plan_part { PART_FUNCTION, PART_BLOCK, PART_OPERATION };

/* Parts with a highlight are folded last, and a fold shows the strongest highlight that it holds.
 */
struct plan_highlight {
    enum plan_part part;
    uint32_t index; /* in plan->functions, blocks or ops */
    /* MARK_REMOVED adds a node titled `note` to a function or a block. */
    enum graph_mark mark;
    float heat;       /* from 0 to 1 */
    const char *note; /* a line for the label: "was CP", "6.44 s, 83%"; or NULL */
};

struct plan_overlay {
    const char *title;                     /* in place of the plan's own, or NULL */
    const char *heat_meaning;              /* for the legend */
    VEC(struct plan_highlight) highlights; /* in any order; a part may have several */
};

struct graph *plan_graph_with(struct arena *arena, const struct section *section,
                              const struct view_options *options,
                              const struct plan_overlay *overlay);

/* For many pictures of one plan: weighs it once. `overlay` and `selection` may be NULL. */
struct plan_weights *plan_weights_of(struct arena *arena, struct model *model,
                                     const struct plan_overlay *overlay, const uint8_t *selection);

/* Any one function alone, its calls not followed, in time proportional to its size. Of the
 * options, only `view`, `all` and the budget count. */
struct graph *plan_function_graph(struct arena *arena, const struct plan_weights *weights,
                                  uint32_t function, const struct view_options *options);

/* The same for what a node of such a picture holds. */
struct graph *plan_stretch_graph(struct arena *arena, const struct plan_weights *weights,
                                 struct plan_stretch stretch, const struct view_options *options);

/* How much each part of a plan deserves the reader's eye: what a picture opens first, and what a
 * folded node says of its content. */

/* Chains of calls are counted up to here. */
#define MANY_PATHS 1e12

/* What --lines and --focus leave of an operation. */
enum visibility { OP_IS_HIDDEN, OP_IS_SHOWN, OP_IN_FOCUS };

/* What a stretch of the plan holds. Costs and priorities are logarithms to the base 2. */
struct load {
    float cost;     /* of `top`: its estimated work in the whole run */
    float priority; /* the same, raised by highlights, the focus and costly callees */
    float heat;
    uint32_t top;        /* the costliest operation; only where there are `operations` */
    uint32_t operations; /* without bookkeeping */
    uint32_t elsewhere;  /* those among them that are not local */
    uint32_t computing;  /* those among them that are work: see is_work() */
    uint32_t listed;     /* those among them that a label counts: see is_operation() */
    uint32_t loops;
    uint8_t exec; /* enum exec_type: where the costliest of those runs */
    uint8_t mark; /* enum graph_mark */
    bool present; /* something in it was selected */
    bool large;   /* an operation in it works on large data */
    bool notable; /* it holds distributed or much work, large data, a highlight or the focus */
};

typedef VEC(struct plan_highlight) highlight_vec;

struct plan_weights {
    struct arena *arena;
    struct model *model;
    struct dataflow **flows; /* for each function, once a picture needs it: a page has many */
    const struct plan_overlay *overlay; /* or NULL */
    const uint8_t *selection;           /* an enum visibility for each operation, or NULL for all */
    const struct call_graph *calls;
    struct describer *describer;
    struct load *blocks;    /* each with what it nests; an IF with its ELSE */
    struct load *functions; /* their own blocks */
    float *reach;           /* for each function, the highest priority in it and its callees */
    double *paths; /* for each function, the chains of calls that lead to it; cycles count once */
    /* In a plan where nothing else is notable, the operation that repetition makes so; else
     * NO_INDEX. */
    uint32_t most_repeated;
    struct map list_of_part; /* in `lists` */
    VEC(highlight_vec) lists;
};

/* Whether the operation gets a node of its own when its block is opened. */
bool operation_is_drawn(const struct plan_weights *weights, uint32_t op, bool all);

struct load load_of_operation(const struct plan_weights *weights, uint32_t op);
struct load load_of_operations(const struct plan_weights *weights, uint32_t first, uint32_t end);
void load_add(struct load *sum, const struct load *part);

/* The memory that it works on: its need, or else its result. UNKNOWN where nothing is known. */
double operation_bytes(const struct plan_weights *weights, uint32_t op);

highlight_vec highlights_on(const struct plan_weights *weights, enum plan_part part,
                            uint32_t index);
