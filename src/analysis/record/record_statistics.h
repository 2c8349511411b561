/* What -stats would have printed, from a record: the probe runs without it, which is quicker. */
#pragma once

#include "ir/run_record.h"
#include "ir/statistics.h"

/* UNKNOWN_AMOUNT for what a record does not tell. */
double record_figure(const struct run_record *record, enum figure figure);

/* A row for each instruction and function, with times summed over threads. */
struct hitter_table *record_hitters(struct arena *arena, const struct run_record *record);
