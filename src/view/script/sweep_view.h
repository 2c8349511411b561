/* A sweep: where all is local, which line goes to Spark first, the peak and the time. */
#pragma once

#include "analysis/script/sweep.h"
#include "view/plot.h"

void describe_sweep(struct document *document, const struct sweep *sweep);
struct outcome_map sweep_map(struct arena *arena, const struct sweep *sweep);

/* Time against one axis, with a curve for each setting of the others. NULL if no point has a time,
 * or the axis has no two values. */
const struct plot *sweep_plot(struct arena *arena, const struct sweep *sweep,
                              const struct sweep_axis *axis);

/* The keys "sweep", "smallest_heaps" and "largest_arguments". */
void json_put_sweep(struct json *json, const struct sweep *sweep);

/* "size", "executors", or the name of an argument. */
const char *axis_name(const struct sweep_axis *axis);
