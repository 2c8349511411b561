/* Check reports as SARIF 2.1.0, which code scanning services read. */
#pragma once

#include "base/writer.h"
#include "view/diff/check_report.h"

void write_sarif(struct writer *out, const check_report *report, const char *version);
