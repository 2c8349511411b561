/* The outputs of a command that also runs a script, which has files of its own. */
#pragma once

#include <sys/stat.h>

#include "cli/file_guard.h"
#include "ir/script_info.h"

struct run_output {
    const char *option, *path;
    struct output_file *file; /* NULL if it was not asked for */
    struct stat before;       /* zeroed if nothing was there */
};

/* Before the run: refuses an output that the script's text names as a file of its own. */
struct run_output run_output_before(const struct invocation *invocation,
                                    const struct compilation *script, const char *option,
                                    const char *path, struct output_file *file);

/* After it: if the path has turned out to be the script's, opens a free one beside it as `file`,
 * says so and returns true. The script's result and the measurement are then both kept. */
bool run_output_gives_way(const struct invocation *invocation, struct run_output *output,
                          const struct script_info *script);
