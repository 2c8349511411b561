/* Why a run failed: SystemDS's "An Error Occurred", or a Java stack trace. */
#pragma once

#include "base/base.h"

struct error_cause {
    uint32_t line;
    const char *exception; /* as printed: "RuntimeException", "java.lang.OutOfMemoryError" */
    const char *message;   /* may be empty, or span lines */
    string_vec trace;      /* the lines of a Java stack trace, with their indentation */
};

/* "Runtime error in for program block ... between lines 3 and 7" */
struct error_block {
    const char *kind; /* "generic", "if", "while", "for", "parfor" or "function" */
    uint32_t first_line, last_line;
};

struct quoted_operand {
    const char *text;      /* a name, a literal, an option or key=value */
    const char *data_type; /* "MATRIX", ...; NULL if it has none */
    bool is_literal;
};

/* As it ran, so after recompilation. */
struct quoted_instruction {
    uint32_t line; /* 0 if the report quotes none */
    const char *exec, *opcode;
    VEC(struct quoted_operand) operands;
};

struct error_report {
    const char *title;              /* "An Error Occurred"; NULL for a Java trace */
    const char *thread;             /* of "Exception in thread", else NULL */
    VEC(struct error_cause) causes; /* outermost first; empty if the report was cut short */
    /* What the messages say of the place. */
    VEC(struct error_block) blocks; /* outermost first */
    const char *function;           /* the key of the innermost one, or NULL */
    struct quoted_instruction instruction;
    bool may_be_survived; /* a trace that is the failure only if nothing of its run follows */
};

void write_raw_error_report(struct writer *out, const struct error_report *error);

/* The innermost cause, or NULL if there is none. */
const struct error_cause *error_last_cause(const struct error_report *error);

/* The innermost cause on one line, shortened if it is long. Never NULL or empty. */
const char *error_cause_text(struct arena *arena, const struct error_report *error);

/* Whether the script was rejected before it ran. */
bool error_is_from_compiler(const struct error_report *error);

/* "java.lang.OutOfMemoryError" without its package. */
const char *exception_short_name(const struct error_cause *cause);
