/* A loop over cells, rows or columns, written again for whole matrices. */
#pragma once

#include "dml/file.h"

/* "d[, 1] = sqrt(rowSums(X^2))" for the loop over `counter` at that line, and for one around it
 * that holds nothing else. `scalars` are the loop's variables that are no matrices. NULL unless the
 * body is assignments that do the same in any order of trips. */
const char *dml_whole_form(struct arena *arena, const struct dml_file *file, uint32_t line,
                           const char *counter, string_vec scalars);
