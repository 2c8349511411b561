/* The time that a task takes on the machine that its plan is for. */
#pragma once

#include "model/forecast.h"
#include "model/tasks.h"

struct seconds {
    double of[TIME_PART_COUNT];
};

/* Of all its runs. */
struct seconds task_seconds(struct model *model, const struct task *task, const struct work *once,
                            const struct rates *rates);

double seconds_in_all(const struct seconds *seconds);
void add_seconds(struct seconds *sum, const struct seconds *part);
