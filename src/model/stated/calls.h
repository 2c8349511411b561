/* Who calls whom, from the printed call tree and the call operations. */
#pragma once

#include "ir/plan.h"

struct call_edge {
    uint32_t caller, callee; /* functions */
    uint32_t sites;          /* call operations; 0 where only the printed tree tells */
    uint32_t first_site;     /* an operation, or NO_INDEX */
    uint32_t loop_depth;     /* the most loops around any site, within the caller */
    bool on_cycle;
};

struct call_node {
    uint32_t first_edge, end_edge; /* its callees, each once, in the order of their first call */
    uint32_t loop_depth; /* the most loops around it on any call path; cycles count once */
    bool reachable;      /* from the main program */
    bool recursive;
};

/* Unoptimized copies have no edges and are not reachable. */
struct call_graph {
    struct call_node *nodes; /* one per plan->functions */
    VEC(struct call_edge) edges;
    uint32_t *callees_first; /* every function, after all it calls (cycles aside) */
};

/* A call by a name that only the run spells out. */
struct named_call {
    uint32_t op, callee;
};

struct call_graph *call_graph_of(struct arena *arena, const struct plan *plan,
                                 const struct named_call *named, uint32_t named_count);

/* The function with that key, name or name without its m_ prefix; "main" for the main program.
 * Fails with FAILURE_USAGE, suggesting near names, if there is none or several. */
uint32_t find_function(struct arena *arena, const struct plan *plan, const char *name);
