/* An error report in words, without the plan. */
#pragma once

#include "ir/error_report.h"
#include "view/section_view.h"

/* "CP ba+* _mVar21 y _mVar22 2"; "" if the report quotes none. */
const char *describe_quoted_instruction(struct arena *arena, const struct error_report *error);

/* "lines 4-6, in for", innermost first; "" if the report names no block. */
const char *describe_error_location(struct arena *arena, const struct error_report *error);

/* The last cause's whole message, if one line cannot hold it. */
void describe_long_cause(struct document *document, const struct error_report *error);
