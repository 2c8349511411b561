/* From the journal of a Python program to a record that is like any other. */
#pragma once

#include "dml/tokens.h"
#include "ir/python_program.h"
#include "ir/run_record.h"
#include "session/parts.h"

/* python_journal.c: what python/explain_plan noted as a program ran: its files, and for each
 * compute() the script that the API wrote, with the Python statement behind each line. */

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
    const char *jar;                    /* of the SystemDS that ran, or NULL */
    struct machine machine;             /* its heap and cores; 0 if it never started */
    const struct script_info *compiled; /* the joined script, once there is one */
    bool only_plans;                    /* nothing was to run */
    bool was_declined;                  /* the hooks do not fit this release of the API */
    struct program_end {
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

/* python_joined_script.c: one DML script for all compute() calls, with Python's names for the
 * variables. Calls that differ only in their numbers become a loop around the slowest of them. */

struct joined_script {
    const char *text;
    index_vec frames;  /* for each line */
    uint32_t left_out; /* calls for which it has no room */
};

/* A compute() that SystemDS could not compile. The script holds the lines before its mistake. */
struct broken_compute {
    const struct compute *compute; /* or NULL */
    uint32_t line;                 /* 0 where none is known */
};

/* Each operand of that line is written to this path with its key after it. */
#define OPERAND_PATH "operand "

/* Adds to the journal's inputs. */
struct joined_script join_computes(struct journal *journal, struct broken_compute broken);

/* Notes the size of the file that this line of a compute() reads, if it does. NULL for unknown. */
void note_file_size(struct journal *journal, const char *line, const struct measured_size *size);

/* python_summed_run.c: the measurements of all compute() calls, on the program's own lines. */

struct summed_node {
    struct timed_node sums;
    uint32_t depth;
    uint32_t last_child, previous; /* 0 for none */
};

/* Its locations and statements are those of the journal's frames. */
struct summed_run {
    struct journal *journal;
    VEC(struct summed_node) nodes;
    struct symbols keys;
    struct run_record record;      /* for its state, peak, stop and totals; it has no nodes */
    uint32_t measured, unmeasured; /* computes; the latter ran to their end unseen by the probe */
};

/* Reads the probe's files, and tells the journal's computes what they hold. Only the stop of the
 * compute with `stop_tag` is kept. */
struct summed_run *sum_computes(struct journal *journal, int64_t stop_tag);

/* The run stopped in this frame, which may be NO_INDEX. */
void stop_in_frame(struct summed_run *run, uint32_t frame, const char *message);

/* As an answer names the API's variable `key`. */
const char *python_name(const struct compute *compute, const char *key);

/* A message of SystemDS's, with Python's names for the variables in it. */
const char *in_python_names(struct arena *arena, const struct compute *compute,
                            const char *message);

/* python_entries.c: the text that follows the plans of the joined script. */

/* The last entries of the script section, with its end. */
void write_python_entries(struct writer *out, const struct journal *journal,
                          const struct joined_script *joined);

/* The section of measurements. */
void write_summed_run(struct writer *out, const struct summed_run *run);

/* python.c */

/* What the record at `path` was compiled from, for the machine that it ran on. */
struct compilation recorded_compilation(struct session *session, struct arena *arena,
                                        const char *path);

/* For session_compile(): applies the scale to the inputs itself, since weights and the like, whose
 * rows are the columns of the data, must not grow. */
void scale_recorded_inputs(struct session *session, struct arena *arena,
                           struct compilation *compilation);

/* For session_compile(): the dump of such a compilation, on the program's own lines. */
struct dump *tie_like_record(struct arena *arena, const struct dump *compiled,
                             const struct script_info *record);
