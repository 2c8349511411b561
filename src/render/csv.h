/* Rows of cells as CSV (RFC 4180, with line feeds). */
#pragma once

#include "base/base.h"

/* A cell that a spreadsheet would take for a formula gets an apostrophe in front. */
void write_csv_row(struct writer *out, string_vec cells);
