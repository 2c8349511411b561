/* One line of an error report taken apart by the grammar. */
#pragma once

#include "base/vec.h"
#include "parse/excerpt.h"

enum error_goal {
    GOAL_REPORT_LINE,
    GOAL_MESSAGE, /* what a cause's message says of the place */
};

enum error_line_kind {
    ERROR_LINE_CAUSE,     /* "RuntimeException -- message" */
    ERROR_LINE_THREAD,    /* "Exception in thread "main" a.b.Error: message" */
    ERROR_LINE_THROWN,    /* "a.b.Error: message" */
    ERROR_LINE_CAUSED_BY, /* "Caused by: a.b.Error: message" */
    ERROR_LINE_FRAME,     /* "at a.b.c(C.java:1)", "... 12 more", "Suppressed: ..." */
};

struct printed_block {
    struct excerpt kind, first_line, last_line;
};

struct printed_operand {
    struct excerpt text, data_type;
    bool is_literal;
};

struct error_parts {
    enum error_line_kind kind;
    struct excerpt exception, message;
    struct excerpt function, exec;
};

/* Everything points into the parsed text. */
struct error_line {
    struct arena *arena;
    struct scanned_text scanned;
    enum error_goal goal;
    struct error_parts parts;
    VEC(struct printed_block) blocks;
    VEC(struct printed_operand) fields; /* of the instruction: its opcode, then its operands */
};

struct error_line *error_line_create(struct arena *arena);

/* Whether all of `text` is that. Replaces what `line` held. */
bool error_line_parse(struct error_line *line, enum error_goal goal, const char *text);
