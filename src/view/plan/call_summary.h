/* The call tree, with the distributed work of each function and loop. */
#pragma once

#include "ir/plan.h"
#include "model/model.h"
#include "view/document.h"

/* Unless `all`, a large tree keeps only the branches that lead to distributed work. */
void describe_calls(struct document *document, struct model *model, bool all);
