/* What a line is, judged without a grammar. */
#pragma once

#include "input/lines.h"

/* A logger's line (timestamp, level, class), a stack trace's, or a JVM's warning. */
bool is_log_line(const struct line *line);

/* Where a logger's line names its level, such as "WARN"; NULL in any other line. */
const char *log_level(const char *text);

/* "..." and its kin, where someone left lines out of a paste. */
bool is_elision(const struct line *line);

/* A code fence, which closes whatever stood inside it. */
bool is_fence(const struct line *line);

/* A title that certainly begins a new section, and so ends the current one. */
bool is_section_title(const struct line *line);
