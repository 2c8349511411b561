/* One script, compiled for several sizes of its inputs and several heaps. */
#pragma once

#include "ir/script_info.h"
#include "model/model.h"
#include "systemds/value.h"

/* It outlives the plan that it was taken from. */
struct sweep_point {
    double scale, heap;
    double input_bytes;   /* of what the script reads; UNKNOWN if nothing of known size */
    uint32_t distributed; /* work that is on Spark when it runs */
    /* The distributed operation that needs most, and so is the first to leave the driver as the
     * data grows or the heap shrinks. `file` is NULL if there is none, or its place is unknown. */
    const char *file, *text;
    uint32_t line, last_line;
    double peak_bytes;
    bool peak_is_bound; /* it is at least that */
    enum certainty certainty;
    bool runs_out; /* the heap is too small to run in */
};

/* By scale, and then by heap. */
struct sweep {
    const char *name, *machine; /* the script, and in words what else it was compiled for */
    uint32_t heap_count;
    VEC(struct sweep_point) points;
};

struct sweep_point sweep_point_of(struct arena *arena, struct model *model, double scale);
