/* How long the executors take. docs/memory-model.md states the model. */
#pragma once

#include "model/cluster_cache.h"

/* Of one run of a task of theirs, without Spark's start. */
double cluster_seconds(struct model *model, const struct task *task, const struct work *once,
                       const struct rates *rates);

/* What reading so many bytes from their disks adds. */
double rereading_seconds(const struct cluster *cluster, double bytes);

/* After the driver's own start of Spark. */
double cluster_start_seconds(struct model *model);
