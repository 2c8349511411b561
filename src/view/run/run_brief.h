/* A run in a few lines, for documents that are about something else. The whole parts are in
 * view/run/run_profile.h. */
#pragma once

#include "analysis/run/run.h"
#include "view/document.h"

/* The failure, the time and the slowest instruction, as far as the run has them. No heading. */
void describe_run_brief(struct document *document, const struct run *run);

/* "7.18 s: 2.00 s to compile, 5.18 s to execute"; "" without statistics. */
const char *describe_run_duration(struct arena *arena, const struct run *run);
