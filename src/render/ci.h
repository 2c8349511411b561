/* Check reports in the formats that CI systems read. */
#pragma once

#include "base/writer.h"
#include "view/diff/check_report.h"

/* JUnit XML, with a test case per file. */
void write_junit(struct writer *out, const check_report *report);

/* GitHub Actions workflow commands, one per message, and a closing line. */
void write_github_annotations(struct writer *out, const check_report *report);
