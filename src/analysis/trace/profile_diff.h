/* Two measured profiles, with their procedures matched by name. */
#pragma once

#include "analysis/trace/trace_calls.h"
#include "ir/call_sites.h"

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
