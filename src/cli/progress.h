/* Showing how far a long job has come. */
#pragma once

#include "parse/read_dump.h"

/* Runs a job that shows a line of `*width` columns on standard error, and wipes that line
 * whether the job ends or fails. */
void run_and_wipe(struct arena *arena, void (*job)(void *), void *argument, const int *width);

/* read_dump(), with a line on standard error if that is a terminal and reading takes over a
 * second. The line is gone again when this returns or fails. */
struct dump *read_dump_with_progress(struct arena *arena, const char *name, struct input input);
