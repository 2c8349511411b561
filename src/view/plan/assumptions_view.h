/* What was assumed, in the user's words, and the option that states it. */
#pragma once

#include "base/json.h"
#include "model/model.h"
#include "view/document.h"

/* "y has 10 classes" */
const char *assumption_words(struct arena *arena, struct model *model,
                             const struct assumption *assumption);

/* "--input y=60000x1,classes=N"; NULL for a dump, which takes no options. */
const char *assumption_option(struct arena *arena, struct model *model,
                              const struct assumption *assumption);

/* The few that move the answer most, or `all`; nothing if there are none. */
void describe_assumptions(struct document *document, struct model *model, bool all);

void json_put_assumptions(struct json *json, struct arena *arena, struct model *model);
