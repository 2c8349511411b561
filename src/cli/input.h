/* Opening an input that need not be a dump. */
#pragma once

#include "cli/command.h"
#include "cli/paths.h"
#include "input/lines.h"

/* A file or "-", under --max-input. The file is closed with `arena`. */
struct input cli_open_input(const struct invocation *invocation, struct arena *arena,
                            const char *path);

/* cli_read_dump(), where a script gets the sourced files and the metadata of its own `copy`. */
struct dump *cli_read_copy(struct invocation *invocation, struct arena *arena, const char *path,
                           struct project_copy copy);
