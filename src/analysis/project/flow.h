/* How a main program gets from what it reads to what it writes, in a few steps. */
#pragma once

#include "analysis/project/accesses.h"

/* A file that is read or written, or statements that follow each other. */
struct flow_node {
    const struct file_access *access; /* NULL for statements */
    uint32_t first, last;             /* statements */
    uint32_t parts;                   /* how many outermost statements it stands for */
    string_vec calls;                 /* of functions that are written in DML */
};

struct flow_edge {
    uint32_t from, to;
    string_vec variables;
};

struct flow {
    VEC(struct flow_node) nodes;
    VEC(struct flow_edge) edges;
    bool ends_in_prints; /* it writes nothing */
    bool omits_edges;    /* those that a longer path implies */
};

/* `builtins` names the built-in functions that are written in DML, as far as they are known. */
struct flow find_flow(struct arena *arena, const struct project_file *file, access_vec accesses,
                      const struct symbols *builtins);
