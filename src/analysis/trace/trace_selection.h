/* Which part of a trace to look at. */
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

/* For each frame, the frame that its own time counts for; NO_INDEX if it is out of focus. */
uint32_t *counted_frames(struct arena *arena, const struct trace *trace,
                         const struct trace_selection *selection);
