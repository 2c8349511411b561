/* A file that appears whole or not at all. */
#pragma once

#include "base/base.h"

struct output_file;

/* Unless it is committed, it vanishes with the arena and leaves `path` as it was. Streams
 * such as /dev/stdout are written as they are. `path` must have passed guard_output(). */
struct output_file *output_file_open(struct arena *arena, const char *path);
struct writer *output_file_writer(struct output_file *file);
void output_file_commit(struct output_file *file);
