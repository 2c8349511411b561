/* Where a Java stack trace without a title starts, and whether it tells of a failed run. */
#pragma once

#include "input/recognize.h"
#include "ir/error_report.h"

/* The exception's class in the line `ahead`, if a trace starts there; else NULL. */
const char *trace_head(struct lines *lines, uint32_t ahead);

/* Whether SystemDS's own code is among its frames or exceptions. */
bool trace_passes_through_systemds(const struct error_report *trace);

/* Whether it is one of the exceptions that end a script, and not one that SystemDS may catch. */
bool trace_left_the_script(const struct error_report *trace);
