/* What the counts of a file say of its columns, in all its rows. */
#pragma once

#include "session/data_counts.h"

/* Of a frame the distinct values among so many rows. Of a matrix N, if the column holds whole
 * numbers up to N. 0 where the file does not tell. */
int64_t classes_in(const struct data_counts *counts, const struct file_layout *layout,
                   uint32_t column, double rows);

/* The length of the strings that would take as much memory as a frame's cells; at least 1. */
double characters_per_cell(const struct data_counts *counts, const struct file_layout *layout);

/* A letter for each column of a frame: n for numbers, t for text. */
const char *column_types(struct arena *arena, const struct data_counts *counts);
