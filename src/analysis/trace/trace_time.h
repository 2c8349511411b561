/* Where a trace's time went, from one pass over the selected records. Memory does not depend on
 * their number. Durations are nanoseconds summed over ranks, which can outgrow an integer. */
#pragma once

#include "ir/call_sites.h"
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

/* A trace's time by call path, by procedure and by call. */

/* A frame with samples or time in it or below it. */
struct tree_node {
    uint32_t frame;
    uint32_t parent; /* a node, or NO_INDEX */
    uint32_t depth;
    uint32_t end; /* the first node that is not below this one */
    struct cost self, inclusive;
};

/* Recursion counts once. */
struct procedure_cost {
    const struct procedure *procedure;
    uint32_t index;
    struct cost self, inclusive;
};

struct call_cost {
    uint32_t caller, callee; /* procedures */
    struct cost inclusive;
};

struct trace_calls {
    const struct trace_times *times;
    double total_ns;            /* idle time has no part in this or any other duration here */
    VEC(struct tree_node) tree; /* callers first; of their callees, the longest-running first */
    VEC(struct procedure_cost) procedures; /* by self time, the longest first */
    VEC(struct call_cost) calls;
};

/* With `merge_nameless`, inlined code that has no name counts as part of its caller in
 * `procedures` and `calls`: in a graph, one shared <inline> would join unrelated paths. */
struct trace_calls *sum_calls(struct arena *arena, const struct trace_times *times,
                              bool merge_nameless);

static inline double share_of_total(const struct trace_calls *calls, double ns) {
    return calls->total_ns > 0 ? ns / calls->total_ns : -1;
}

/* Two measured profiles, with their procedures matched by name. */
enum { OLD_SIDE, NEW_SIDE, SIDES };

/* A trace's amounts are seconds. Those of a .dc file are shares of its total weight, since that
 * depends on how long it was sampled; `own` is then the calls to a method. */
struct compared_procedure {
    const char *name, *short_name;
    bool is_placeholder; /* one of the profiler's own names */
    double own[SIDES], inclusive[SIDES];
};

struct compared_call {
    uint32_t caller, callee;
    double amount[SIDES];
};

typedef VEC(struct compared_call) compared_calls;

struct profile_diff {
    struct arena *arena;
    bool is_trace;
    const char *names[SIDES];
    double totals[SIDES]; /* seconds, or the weight */
    double least;         /* a smaller change in an amount is taken for chance */
    VEC(struct compared_procedure) procedures;
    compared_calls calls;
    /* The largest change first. A procedure's `own` amount stands as a call from NO_INDEX. */
    compared_calls changed_procedures, changed_calls;
    struct symbols keys; /* a procedure's index is its symbol less 1 */
    struct map call_of;
};

struct profile_diff *diff_traces(struct arena *arena, const struct trace_calls *old,
                                 const struct trace_calls *new);
struct profile_diff *diff_call_sites(struct arena *arena, const struct call_sites *old,
                                     const struct call_sites *new);

static inline double change_of(const double amounts[SIDES]) {
    return amounts[NEW_SIDE] - amounts[OLD_SIDE];
}

bool is_change(const struct profile_diff *diff, const double amounts[SIDES]);

/* Whether no procedure and no call changed, nor a trace's total. */
bool profile_diff_is_same(const struct profile_diff *diff);
