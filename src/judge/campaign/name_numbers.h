/* The sizes and counts in the names of logs, which set runs apart without making them rivals. */
#pragma once

#include "judge/campaign/campaign.h"

/* Turns a number that all folders or all files have, as in n1000_spark, rows_1000 or 4threads, into
 * a label of its own, where it varies. */
void label_numbers_in_names(struct campaign *campaign);
