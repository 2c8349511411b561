/* Most of a runtime plan is instructions of a few forms, which comparisons pass several times
 * faster than flex's tables. They give the same tokens, and hand the line over where it takes
 * another form. */
#pragma once

#include "grammar/plan_parser.h"

enum { NO_SHORTCUT = -1 };

/* The next token, which may start a new line. After NO_SHORTCUT, see reader->handover. */
int scan_by_shortcut(struct plan_reader *reader, PLAN_STYPE *value);
