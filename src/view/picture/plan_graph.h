/* A plan as a picture, plain or with what another analysis has to say about its parts. */
#pragma once

#include "model/model.h"
#include "view/graph.h"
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
    /* MARK_REMOVED adds a node titled `note` to the part (for an operation, to its block). */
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
