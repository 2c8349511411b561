/* What a measured run of a script teaches a plan of it for other data: what the data decided, and
 * how fast each line was. */
#pragma once

#include "model/assumptions.h"
#include "model/line_match.h"

struct lesson {
    enum assumption_kind kind;
    struct location location; /* in the measured script */
    double value, most;       /* as in struct assumption */
};

struct like {
    struct model *measured; /* with its own lessons learnt */
    struct line_match lines;
    VEC(struct lesson) lessons;
    const struct pace *pace;
};

/* For a compiled plan, and one with the record of a finished run. False if that is of another
 * script. The model forgets what it knew. */
bool model_learn(struct model *model, const struct plan *recorded);

/* Another model of the same plan, in which the loops that the data ends have that many times the
 * measured trips, within their bounds. */
struct model *with_trips_times(struct arena *arena, const struct model *model, double factor);
