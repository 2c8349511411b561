/* What the reader of an error report shares with its grammar. */
#pragma once

#include "input/lines.h"
#include "ir/error_report.h"
#include "parse/scanning.h"

enum error_goal {
    GOAL_REPORT_LINE,
    GOAL_MESSAGE, /* what a cause's message says of the place, which goes into the report */
};

enum error_line_kind {
    ERROR_LINE_THROWN,    /* "a.b.Error: message", perhaps after "Exception in thread "main"" */
    ERROR_LINE_CAUSE,     /* "RuntimeException -- message" */
    ERROR_LINE_CAUSED_BY, /* "Caused by: a.b.Error: message" */
    ERROR_LINE_FRAME,     /* "at a.b.c(C.java:1)", "... 12 more", "Suppressed: ..." */
};

struct error_reader {
    struct lines *lines;
    struct arena *arena, *scratch;
    struct error_report *report;
    struct writer *message; /* of the last cause */
    uint32_t message_lines;
    struct span margin; /* before each line of a trace, if only the trace has it */
    struct scanned_text scanned;
    enum error_goal goal;
    struct error_parts {
        enum error_line_kind kind;
        struct span exception, message;
        struct quoted_instruction instruction;
    } parts; /* of the text that was parsed last */
};

/* Whether all of `text` is that. */
bool error_line_parse(struct error_reader *reader, enum error_goal goal, const char *text);

/* For the grammar. An instruction's first field is its opcode. */
void error_add_block(struct error_reader *reader, struct span kind, struct span first,
                     struct span last);
void error_add_field(struct error_reader *reader, struct span text, struct span type,
                     bool is_literal);
