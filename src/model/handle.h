/* A model works each fact out when it is first asked for, and keeps it. Its plan never changes, so
 * threads may share a plan, each with a model of its own. */
#pragma once

#include "ir/dump.h"
#include "ir/plan.h"
#include "model/inference/inference.h"

struct model {
    const struct plan *plan;
    struct arena *arena;
    struct cache *cache;
    struct settlements settled; /* see model_settle() */
    const struct like *like;    /* what it has learnt from a measured run, or NULL */
};

/* It lives as long as the arena. The plan must not change once the model has been asked anything.
 */
struct model *model_create(struct arena *arena, const struct plan *plan);

/* Gives each section that is a plan its model. */
void model_sections(struct dump *dump);

/* NULL for NULL. */
static inline const struct plan *model_plan(const struct model *model) {
    return model ? model->plan : NULL;
}

/* Of the runtime plan with all that is known of its script, be the model one of a baseline or of a
 * script's hops. NULL if no script is known. */
struct model *model_as_compiled(struct model *model);

/* Frees the facts and all that they point to, for a caller that goes through many plans. */
void model_forget(struct model *model);
