/* Where the eye should land in a plan's picture. */
#pragma once

#include "view/picture/plan_words.h"

/* Enlarges the costliest nodes, and names the first in a note; with an overlay or a focus, the
 * highlighted ones. `loads` is indexed as the nodes. */
void emphasize(const struct labeller *labeller, struct graph *graph, const struct load *loads);
