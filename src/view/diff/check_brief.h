/* A check on one screen, for a pull request. */
#pragma once

#include "view/diff/check_report.h"

/* The verdict, the figures of each plan that changed, and the lines to blame. */
void check_report_brief(struct document *document, const check_report *report, bool all);
