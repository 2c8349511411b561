/* A dynamic call graph as Jikes RVM samples it: weighted edges from call sites to methods. */
#pragma once

#include "base/diagnostics.h"

struct method {
    const char *name;       /* spec.io.Buffer.read(byte[], int) */
    const char *short_name; /* Buffer.read */
    const char *signature;  /* Lspec/io/Buffer; read ([BI)I; NULL once redacted */
    const char *class_name; /* spec.io.Buffer */
    const char *parameters; /* (byte[], int) */
};

struct call_site {
    uint32_t caller;
    int32_t bytecode_index;
    double weight; /* of all its edges */
};

/* One line of the file. The edges of one site are its alternative targets. */
struct weighted_call {
    uint32_t site, callee;
    uint32_t line;
    double weight;
};

struct call_sites {
    const char *name; /* of the file */
    VEC(struct method) methods;
    VEC(struct call_site) sites;
    VEC(struct weighted_call) edges;
    double total_weight;
    uint32_t unread_lines;
    struct diagnostics diagnostics;
};
