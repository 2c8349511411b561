/* A dynamic call graph as Jikes RVM samples it: weighted edges from call sites to methods. */
#pragma once

#include "base/base.h"

struct method {
    const char *name;       /* spec.io.Buffer.read(byte[], int) */
    const char *short_name; /* Buffer.read */
    const char *signature;  /* Lspec/io/Buffer; read ([BI)I; NULL once redacted */
    const char *class_name; /* spec.io.Buffer */
    const char *parameters; /* (byte[], int) */
};

/* One line of the file. The edges of one call site are its alternative targets. */
struct weighted_call {
    uint32_t caller, callee;
    int32_t bytecode_index;
    uint32_t site, line;
    double weight, site_weight;
};

typedef VEC(struct weighted_call) weighted_calls;

struct call_sites {
    const char *name; /* of the file */
    VEC(struct method) methods;
    weighted_calls edges;
    double total_weight;
    uint32_t site_count, unread_lines;
    struct diagnostics diagnostics;
};
