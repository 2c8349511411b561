/* How long a plan will run: at nominal rates, or as a measured run suggests. docs/work.md states
 * the model. */
#pragma once

#include "model/lines.h"
#include "systemds/work.h"

/* What time goes to. Each but the last two has a rate. */
enum time_part {
    TIME_FLOPS,
    TIME_READ,
    TIME_WRITTEN,
    TIME_STEPS,
    TIME_FILES,
    TIME_RECOMPILING,
    TIME_EVICTING,
    TIME_SPARK,
    TIME_SPARK_START,
    TIME_WARMING, /* the JVM loads and compiles SystemDS's code */
    TIME_PART_COUNT
};

struct forecast {
    double seconds, low_seconds, high_seconds; /* of the execution, without compiling */
    double parts[TIME_PART_COUNT];
    double peak_bytes; /* or UNKNOWN */
    struct rates rates;
    bool is_nominal; /* no measured run stands behind it */
    /* By the index of a line of a compiled script, with all that it calls; else NULL.
     * Starting and warming up belong to no line. */
    const double *line_seconds;
};

const struct forecast *plan_forecast(struct model *model);

/* As JSON spells it. */
const char *time_part_name(enum time_part part);
