/* A sampled execution: a call tree, and for each rank a list of records that point into it.
 * The records stay in their files, and are read in batches through `source`. */
#pragma once

#include "base/base.h"

#define NO_TIME INT64_C(-1)
#define NO_ACTIVITY "<no activity>"
#define UNKNOWN_PROCEDURE "<unknown procedure>"

enum activity { ACTIVITY_BUSY, ACTIVITY_WAITING, ACTIVITY_IDLE, ACTIVITY_COUNT };

/* All that share a name are one procedure. */
struct procedure {
    const char *name;
    const char *file, *module; /* NULL if unknown, or if those of this name disagree */
    enum activity activity;
    bool is_placeholder; /* one of the profiler's own names, such as <gpu kernel> */
};

/* A node of the call tree. Its parent comes before it. */
struct frame {
    uint32_t parent; /* NO_INDEX for a root */
    uint32_t procedure;
    bool inlined;
};

/* It holds until the rank's next record. */
struct record {
    int64_t ns;
    uint32_t frame;
};

/* One thread or GPU stream. */
struct rank {
    const char *name;
    uint64_t records;
    int64_t min_location, max_location; /* where its first and last record start in their file */
    int64_t first_ns, last_ns;          /* NO_TIME without records */
};

enum { RECORD_BATCH = 4096 };

/* Reads from 1 to RECORD_BATCH of a rank's records, which must exist. Their times ascend and lie
 * within the rank's; a file in which they do not is refused. */
struct record_source {
    void (*read)(void *state, uint32_t rank, uint64_t first, size_t count, struct record *records);
    void *state;
};

/* How a time metric of the whole run divides between loops and the rest. */
struct loop_metric {
    const char *name; /* NULL if the database has no such metric */
    bool has_loops;   /* whether the call tree records any */
    double total, in_loops;
};

enum trace_format { TRACE_MERGED, TRACE_UNMERGED, TRACE_VERSION_4 };

struct trace {
    struct arena *arena;
    const char *name; /* of the database */
    enum trace_format format;
    bool hybrid; /* several processes, with several threads */
    VEC(struct procedure) procedures;
    VEC(struct frame) frames;
    VEC(struct rank) ranks;
    int64_t first_ns, last_ns; /* NO_TIME without records */
    struct loop_metric loops;
    struct record_source source;
    struct symbols texts;
    struct map procedure_of_name, frame_of_call;
};

struct trace *trace_create(struct arena *arena, const char *name);

/* Each returns the index of the existing one, if there is one. `file` and `module` may be 0. */
uint32_t trace_add_procedure(struct trace *trace, symbol name, symbol file, symbol module);
uint32_t trace_add_frame(struct trace *trace, uint32_t parent, uint32_t procedure, bool inlined);
uint32_t trace_add_root(struct trace *trace, symbol name);

static inline const struct procedure *procedure_of(const struct trace *trace, uint32_t frame) {
    return &trace->procedures.items[trace->frames.items[frame].procedure];
}
