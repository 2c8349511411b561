/* Where a trace's time went, from one pass over the selected records. Memory does not depend on
 * their number. Durations are nanoseconds summed over ranks, which can outgrow an integer. */
#pragma once

#include "ir/trace.h"

struct trace_selection {
    index_vec ranks;        /* ascending positions; at least one */
    int64_t from_ns, to_ns; /* from_ns <= time < to_ns */
    index_vec focus;        /* procedures; if there are any, only stacks through them count */
    uint32_t depth;         /* calls below a root or the focus; deeper ones count as their caller */
};

/* All of it. */
struct trace_selection select_trace(struct arena *arena, const struct trace *trace);

/* The ranks that `filter` names: positions such as "0-3,8", or else a shell pattern for whole
 * words of their names. It is a usage error if there are none. */
index_vec filter_ranks(struct arena *arena, const struct trace *trace, const char *filter);

/* Whether no rank between the first and the last selected one is left out. */
static inline bool is_dense(const struct trace_selection *selection) {
    return VEC_LAST(selection->ranks) - selection->ranks.items[0] + 1 == selection->ranks.count;
}

struct cost {
    uint64_t samples;
    double ns;
};

#define CELL_IDLE NO_INDEX
#define CELL_OUT_OF_FOCUS (NO_INDEX - 1)

/* One step of one rank. */
struct timeline_cell {
    uint32_t procedure; /* that ran longest, or one of the two above */
    bool mostly_idle;
};

struct rank_time {
    const struct rank *rank;
    uint32_t position;
    uint64_t samples;
    int64_t first_ns, last_ns; /* of its records in the window; NO_TIME without any */
    double busy_ns, waiting_ns;
    struct timeline_cell *cells; /* NULL if it has no row in the timeline */
};

struct trace_times {
    const struct trace *trace;
    const struct trace_selection *selection;
    int64_t start_ns, end_ns;  /* the window, within the whole trace's range */
    int64_t first_ns, last_ns; /* of the selected records; NO_TIME without any */
    uint64_t samples, idle_samples;
    struct cost *self; /* for each frame, after the focus and the depth */
    VEC(struct rank_time) ranks;

    /* Ranks with no record at all say nothing about parallelism, and are left out below. */
    uint32_t traced_ranks;
    double share[ACTIVITY_COUNT]; /* of their time in the window; negative if there is none */
    double imbalance;   /* how much longer the busiest is busy than the mean; negative if unknown */
    uint32_t busiest;   /* a position, or NO_INDEX */
    uint32_t steps;     /* equal parts of the window */
    double *busy_ranks; /* the mean of each step */
    uint32_t rows;      /* of the timeline: evenly spaced ranks, if not all fit */
};

/* `steps` is at least 1. `max_rows` is 0 when no timeline is wanted. */
struct trace_times *measure_trace(struct arena *arena, const struct trace *trace,
                                  const struct trace_selection *selection, uint32_t steps,
                                  uint32_t max_rows);

/* The share of time outside loops, or negative; then `*reason` says why it cannot be known. */
double trace_call_density(const struct trace *trace, const char **reason);

static inline int64_t window_ns(const struct trace_times *times) {
    return times->end_ns - times->start_ns;
}

static inline double to_seconds(double ns) {
    return ns / 1e9;
}
