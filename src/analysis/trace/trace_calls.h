/* A trace's time by call path, by procedure and by call. */
#pragma once

#include "analysis/trace/trace_time.h"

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
