#include "systemds/heap.h"

#include <math.h>

#include "base/units.h"

/* SystemDS ignores a smaller setting. Beyond the larger, no operation would have room. */
#define LEAST_BUFFER_SHARE 0.15
#define MOST_BUFFER_SHARE 0.95

/* What the JVM and SystemDS hold with no data, and with the room that a collector needs. */
#define IDLE_MB 27
#define WORKING_MB 48

double heap_mb_for(double budget) {
    return ceil(budget / MEGABYTE / BUDGET_SHARE);
}

static double buffer_share(double percent) {
    return fmin(fmax(percent / 100, LEAST_BUFFER_SHARE), MOST_BUFFER_SHARE);
}

/* A matrix is one array, which needs a gap of its own between those that no collector moves. */
double heap_mb_to_run(double pinned, double largest, double buffer_percent) {
    return ceil(((pinned + largest / 2) / MEGABYTE + WORKING_MB) /
                (1 - buffer_share(buffer_percent)));
}

double least_heap_mb(double pinned) {
    return ceil(pinned / MEGABYTE + IDLE_MB);
}

double buffer_bytes(double budget, double buffer_percent) {
    return budget / BUDGET_SHARE * buffer_share(buffer_percent);
}

double heap_mb_to_keep(double live, double buffered, double buffer_percent) {
    return ceil(fmax(1.02 * buffered / buffer_share(buffer_percent) / MEGABYTE,
                     heap_mb_for(live) + WORKING_MB));
}

double heap_setting_mb(double heap_mb) {
    double roomy = heap_mb * 1.05, unit = roomy <= 1024 ? 128 : roomy <= 2048 ? 256 : 1024;
    return ceil(roomy / unit) * unit;
}
