/* Taking out of a line what was meant for a terminal. */
#pragma once

#include "input/piece.h"

/* Colour codes and other escape sequences, NULs, and carriage returns at the end. */
void remove_controls(struct piece *piece);

/* Spark's progress bars, and the blanks that wipe them. Returns whether there were any. */
bool remove_progress_bars(struct piece *piece);
