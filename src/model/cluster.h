/* How long the executors take. */
#pragma once

#include "model/tasks.h"

/* Of one run of a distributed task, without Spark's start. */
double cluster_seconds(struct model *model, const struct task *task, const struct work *once,
                       const struct rates *rates);
