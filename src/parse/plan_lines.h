/* Which lines of a log belong to the plan that is being read. */
#pragma once

#include "input/lines.h"

struct plan_lines {
    struct lines *lines;
    const struct line *current; /* NULL before the first line and after the last */
    uint32_t offset; /* where its words start: after the dashes, or a title's log prefix */
    uint32_t dashes;
    uint32_t last_number;   /* of the last line that belonged */
    uint32_t continuations; /* lines of a literal that are still to come */
    uint32_t resumes_at;    /* the number of a line up to which the plan is known to go on */
    /* Searches that failed are not repeated before these line numbers. */
    uint32_t no_resumption_before, no_continuation_before;
    unsigned stage; /* how far the header has come */
    bool in_main;   /* the reader sets it */
    bool closed;    /* an empty line ended the plan */
};

/* Moves on to the plan's next line, past log lines. False, for good, at the plan's end. */
bool plan_lines_next(struct plan_lines *plan_lines);

/* Whether a plan whose body reaches that far is closed by an empty line there. */
bool plan_closes_at(struct lines *lines, uint32_t ahead);

enum continued { CONTINUED_INSTRUCTION, CONTINUED_BARE_WORDS, CONTINUED_HOP };

/* Whether the next line cannot start anything, so that the current one may go on in it. */
bool plan_lines_may_continue(struct plan_lines *plan_lines);

/* Looks for the end of a literal that the current line leaves open, and sets `continuations`. */
void plan_lines_find_continuation(struct plan_lines *plan_lines, enum continued what);
