/* The call tree, with the distributed work of each function and loop. */
#pragma once

#include "analysis/calls.h"
#include "view/document.h"

/* Unless `all`, a large tree keeps only the branches that lead to distributed work. */
void describe_calls(struct document *document, const struct plan *plan,
                    const struct call_graph *calls, bool all);
