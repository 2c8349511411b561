/* One script, compiled for each combination of several sizes, arguments and machines. */
#pragma once

#include "model/model.h"

enum sweep_kind {
    SWEEP_SCALE,
    SWEEP_ARGUMENT,
    SWEEP_EXECUTOR_MEMORY,
    SWEEP_EXECUTOR_CORES,
    SWEEP_CORES,
    SWEEP_EXECUTORS,
    SWEEP_HEAP,
    SWEEP_KIND_COUNT
};

static inline bool is_about_executors(enum sweep_kind kind) {
    return kind == SWEEP_EXECUTORS || kind == SWEEP_EXECUTOR_MEMORY || kind == SWEEP_EXECUTOR_CORES;
}

/* A setting that takes several values. */
struct sweep_axis {
    enum sweep_kind kind;
    const char *argument; /* its name, for SWEEP_ARGUMENT */
    string_vec values;    /* as they were typed */
    uint32_t stride;      /* between points that differ by one step in it alone */
};

/* It outlives the plan that it was taken from. */
struct sweep_point {
    uint32_t index;
    double scale;
    struct machine machine; /* without its texts */
    double input_bytes;     /* of what the script reads; UNKNOWN if nothing of known size */
    uint32_t distributed;   /* work that is on Spark when it runs */
    /* The distributed operation that needs most, and so is the first to leave the driver as the
     * data grows or the heap shrinks. `file` is NULL if there is none, or its place is unknown. */
    const char *file, *text;
    uint32_t line, last_line;
    struct need peak;
    bool runs_out;         /* the heap is too small to run in */
    bool is_tight;         /* it may do, but is below the heap that is advised to run in */
    double uncached_share; /* of the data of some loop, which the executors keep on disk */
    double seconds, low_seconds, high_seconds; /* UNKNOWN if it runs out */
    struct heaps heaps;
};

struct sweep {
    const char *name;
    const struct script_info *script; /* of the first point */
    bool is_nominal;                  /* no measured run stands behind its times */
    bool uses_cluster;                /* at some point */
    VEC(struct sweep_axis) axes;      /* in the order of their kinds */
    VEC(struct sweep_point) points;   /* the last axis changes most often */
};

/* Points come in order. */
void add_sweep_point(struct arena *arena, struct sweep *sweep, struct model *model, double scale);

/* The first of that kind, or NULL. */
const struct sweep_axis *sweep_axis_of(const struct sweep *sweep, enum sweep_kind kind);

/* Which of the axis's values a point has, and that value as it was typed and as a number. */
uint32_t step_on(const struct sweep_axis *axis, const struct sweep_point *point);
const char *text_on(const struct sweep_axis *axis, const struct sweep_point *point);
double value_on(const struct sweep_axis *axis, const struct sweep_point *point);

/* What is best among the points that differ from `first` on one axis alone. */
struct sweep_choice {
    const struct sweep_point *first;
    const struct sweep_point *chosen;  /* NULL if none will do */
    const struct sweep_point *largest; /* of the heaps: its plan tells best what would do */
};

typedef VEC(struct sweep_choice) sweep_choices;

/* For each setting of the other axes, what runs safely: of an argument the largest value with the
 * least on Spark, of the heaps the smallest in which all is local. NULL stands for the one heap. */
sweep_choices best_along(struct arena *arena, const struct sweep *sweep,
                         const struct sweep_axis *along);
