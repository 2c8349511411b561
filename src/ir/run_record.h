/* What the probe measured in one run of a script: sums for each operation in its context of calls
 * and loops. docs/analyze.md has the text's form. */
#pragma once

#include "ir/script_info.h"

#define RECORD_TITLE "# MEASURED (version "
enum { RECORD_VERSION = 1 };

enum run_state {
    RUN_FINISHED,
    RUN_FAILED,
    RUN_INTERRUPTED, /* the JVM was told to stop */
    RUN_RUNNING,     /* when it was last saved: it was killed, or still runs */
    RUN_ABANDONED,   /* the probe gave up, and the job went on */
    RUN_STATE_COUNT
};

enum timed_kind {
    TIMED_MAIN,
    TIMED_FUNCTION,
    TIMED_BLOCK,
    TIMED_IF,
    TIMED_WHILE,
    TIMED_FOR,
    TIMED_PARFOR,
    TIMED_WORKERS, /* its own time is the wait for them; all below it is summed over threads */
    TIMED_OP,
    TIMED_ASSIGN, /* takes no time of its own */
    TIMED_LINE,   /* nor this: it only tells how often a Python statement ran */
    /* From here on, waits: time that an operation or a block spends on something else. */
    TIMED_READ,
    TIMED_SPARK,
    TIMED_SPARK_START,
    TIMED_RECOMPILE,
    TIMED_EVICT,
    TIMED_RESTORE,
    TIMED_SETUP,
    TIMED_MERGE,
    TIMED_JAVA_START, /* from here on, what a Python program waits for */
    TIMED_COMPILE,
    TIMED_SEND,
    TIMED_FETCH,
    TIMED_KIND_COUNT
};

static inline bool timed_is_wait(enum timed_kind kind) {
    return kind >= TIMED_READ;
}

static inline bool timed_is_loop(enum timed_kind kind) {
    return kind >= TIMED_WHILE && kind <= TIMED_PARFOR;
}

/* Of a matrix or a frame. Each figure may be UNKNOWN; `bytes` is for data that stayed on Spark. */
struct measured_size {
    int64_t rows, cols, nonzeros, bytes;
    bool is_frame;
};

/* In preorder: the nodes below one follow it, up to its `end`. */
struct timed_node {
    enum timed_kind kind;
    uint32_t line; /* of the record */
    uint32_t parent, end;
    struct location location; /* of a TIMED_READ: the statement that named the file */
    uint32_t statement;       /* of an operation, in the script's; or NO_INDEX */
    index_vec assigns;        /* the statements whose result it makes */
    const char *name;         /* an opcode or a function's key, else "" */
    int64_t runs;
    double seconds; /* without the nodes below it */
    enum exec_type exec, planned_exec;
    const struct measured_size *largest, *smallest, *planned; /* of its result; each may be NULL */
    int64_t trips, reused, jobs, bytes;
    int64_t warm_nanos; /* of all runs, at the pace of the later ones; 0 where it is not known */
    int64_t workers;    /* TIMED_PARFOR: as the optimizer chose; TIMED_WORKERS: those with a task */
    bool is_remote;     /* a parfor whose workers were Spark tasks */
    VEC(struct location) causes; /* TIMED_SPARK: the lazy operations that ran, nearest first */
};

struct named_size {
    const char *name;
    struct measured_size extent;
};

/* A loop or a call around the place where a run stopped. */
struct stop_context {
    enum timed_kind kind; /* a loop, or TIMED_OP for a call */
    struct location location;
    int64_t trip;         /* from 1; 0 where trips have no order */
    const char *variable; /* of a for loop, else "" */
    int64_t value;
};

/* Where a run failed, or where it stood when its record was last saved. */
struct run_stop {
    uint32_t line; /* of the record; 0 after a good end */
    struct location location;
    const char *opcode, *message; /* each may be "" */
    bool is_by_systemds;          /* else the message is the script's own */
    VEC(struct named_size) operands;
    VEC(struct stop_context) contexts; /* from the innermost */
};

struct run_record {
    struct script_info *text; /* only its records and fields, from which the rest is derived */
    struct script_info *script;
    uint32_t line;
    enum run_state state;
    double collecting_seconds; /* by the JVM's garbage collector */
    double cpu_seconds;        /* of the whole JVM meanwhile; 0 where it is not known */
    double python_seconds;     /* outside SystemDS, and so in no node */
    double sample;             /* the share of its inputs' rows that it ran on; 0 for all */
    bool reuses;               /* lineage reuse was on */
    VEC(struct timed_node) nodes;
    struct {
        int64_t bytes;
        struct location location;
        VEC(struct named_size) values; /* the largest; only their bytes are known */
    } peak;
    struct run_stop stop;
};

/* Derives everything from the text, anew. Refuses what does not fit together. */
void record_derive(struct run_record *record, const struct diagnostics *diagnostics);

static inline bool timed_moves_bytes(enum timed_kind kind) {
    return kind == TIMED_READ || kind == TIMED_EVICT || kind == TIMED_SEND || kind == TIMED_FETCH;
}

/* As the record and JSON spell them. */
const char *run_state_name(enum run_state state);
const char *timed_kind_name(enum timed_kind kind);

/* Of a run that failed. */
static inline const char *record_failure(const struct run_record *record) {
    return record->stop.message && *record->stop.message ? record->stop.message
                                                         : "its record names no cause";
}

/* NULL for a plan that came without one, and for NULL. */
static inline const struct run_record *plan_record(const struct plan *plan) {
    return plan && plan->script ? plan->script->measured : NULL;
}
