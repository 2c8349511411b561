/* Check reports in the formats that CI systems read. */
#pragma once

#include "view/diff/check_report.h"

/* JUnit XML, with a test case per file. */
void write_junit(struct writer *out, const check_report *report);

/* SARIF 2.1.0, by that version of explain. */
void write_sarif(struct writer *out, const check_report *report, const char *version);

/* GitHub Actions workflow commands, one for each line to blame, and a closing line. Past the ten
 * that GitHub keeps, they are plain lines of the log. */
void write_github_annotations(struct writer *out, const check_report *report);

/* "train.dml:12: warning: ... [more-work]", as compilers print them. */
void write_editor_lines(struct writer *out, const check_report *report);
