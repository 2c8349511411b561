/* Which operation an OutOfMemoryError ended. Java's trace names only a class of instructions. */
#pragma once

#include "analysis/run/run.h"

bool ran_out_of_memory(const struct run *run);

/* In the run's plan: of the operations of that class, the first to run that the heap cannot safely
 * hold, or else the largest. NO_INDEX if the run had no such error, or nothing fits. */
uint32_t find_out_of_memory(const struct run *run);
