/* Statistics and error reports in SystemDS's own words, printed again from the IR. */
#pragma once

#include "ir/error_report.h"
#include "ir/statistics.h"

void write_raw_statistics(struct writer *out, const struct statistics *statistics);
void write_raw_error_report(struct writer *out, const struct error_report *error);
