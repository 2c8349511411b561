/* How fast a measured run was, beside the nominal rates: as a whole, and line by line. */
#pragma once

#include "model/task_seconds.h"

struct pace;

/* For a model whose plan has a record. */
const struct pace *pace_of(struct arena *arena, struct model *measured);

/* What no work explains: the JVM's warm-up, and Spark's start (0 if it did not start). */
double warming_seconds(const struct pace *pace);
double spark_start_seconds(const struct pace *pace);

struct rates measured_rates(const struct pace *pace);

/* Seconds at nominal rates, as that line of the measured script would take them. The line may be
 * unknown. `trust` gets how far its own measurements decide that, from 0 to 1. */
struct seconds at_pace(const struct pace *pace, struct location line, struct seconds nominal,
                       double *trust);
