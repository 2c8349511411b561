/* What python/explain_plan noted as a program ran: its files, and for each compute() the script
 * that the API wrote, with the Python statement behind each line. */
#pragma once

#include <stdio.h>

#include "base/symbols.h"
#include "dml/tokens.h"
#include "ir/python_program.h"
#include "ir/run_record.h"

#define JOURNAL_TITLE "# PYTHON JOURNAL (version 1):\n"

/* A statement under its callers. Its file is a module, or past those a path among `names`. */
struct frame {
    struct location location;
    uint32_t caller;
};

/* One execution of a Python statement. */
struct python_call {
    uint32_t frame, caller;
};

struct generated_line {
    const char *text;
    uint32_t call;
    /* How many of its calls, from the innermost, its result outlives: 0 for an intermediate. */
    uint32_t outlives;
};

/* V0, V1, ... */
struct generated_variable {
    const char *key;
    const char *name;           /* in Python, or "" */
    const char *type;           /* the API's class */
    uint32_t line, last_use;    /* from 1; 0 if no line has it */
    struct measured_size *data; /* what Python sends for it, else NULL */
    double sent_bytes, send_seconds;
};

struct compute {
    int64_t tag;
    uint32_t call;
    const char *record; /* the file of its JVM's probe; NULL if that has none */
    VEC(struct generated_line) lines;
    VEC(struct generated_variable) variables; /* sorted by key */
    bool was_started, has_fetched;
    double seconds; /* of sending, compiling and running */
    double fetch_seconds, fetched_bytes;
    /* From the probe: */
    bool is_measured, has_finished;
    double run_seconds, peak_bytes;
};

struct java_start {
    uint32_t call;
    double seconds;
};

struct journal {
    struct arena *arena;
    const char *name; /* of the program */
    VEC(struct script_file) modules;
    VEC(struct python_function) functions;
    struct symbols names; /* of DML files, opcodes and functions */
    VEC(struct frame) frames;
    struct symbols frame_keys;
    VEC(struct python_call) calls;
    VEC(struct compute) computes;
    VEC(struct java_start) starts;
    python_input_vec inputs;
    const char *jar;        /* of the SystemDS that ran, or NULL */
    struct machine machine; /* its heap and cores; 0 if it never started */
    bool only_plans;        /* nothing was to run */
    bool was_declined;      /* the hooks do not fit this release of the API */
    struct {
        bool is_told, is_interrupted;
        double seconds;
        const char *failure; /* or NULL */
        uint32_t call;
        int64_t tag; /* of the compute that failed, else 0 */
    } end;
};

struct journal *read_journal(struct arena *arena, const char *path, FILE *stream);

/* The one frame with that place and caller. */
uint32_t frame_at(struct journal *journal, struct location location, uint32_t caller);

/* NO_INDEX for NO_INDEX. */
static inline uint32_t frame_of_call(const struct journal *journal, uint32_t call) {
    return call == NO_INDEX ? NO_INDEX : journal->calls.items[call].frame;
}

/* Each gives NULL for none. */
struct compute *compute_tagged(const struct journal *journal, int64_t tag);
struct generated_variable *variable_keyed(const struct compute *compute, const char *key);
struct generated_variable *variable_at(const struct compute *compute,
                                       const struct dml_tokens *tokens,
                                       const struct dml_token *token);

/* Its lines as one text. */
struct dml_tokens tokens_of_compute(struct arena *arena, const struct compute *compute);
