/* Rows of cells as CSV (RFC 4180, with line feeds). */
#pragma once

#include "view/campaign/run_sheet.h"

/* A cell that a spreadsheet would take for a formula gets an apostrophe in front. */
struct sheet csv_sheet(struct writer *out);
