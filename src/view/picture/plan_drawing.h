/* From an outline to nodes, clusters and edges. */
#pragma once

#include "view/picture/plan_labels.h"

enum plan_edges {
    EDGES_OF_CONTROL, /* between blocks, what runs next; data flows only inside a block */
    EDGES_OF_DATA,
};

void draw_outline(struct graph *graph, const struct plan_weights *weights,
                  const struct outline_request *request, const struct outline *outline,
                  enum plan_edges edges);
