/* Opening an input that need not be a dump. */
#pragma once

#include "cli/command.h"
#include "input/lines.h"

/* A file or "-", under --max-input. The file is closed with `arena`. */
struct input cli_open_input(const struct invocation *invocation, struct arena *arena,
                            const char *path);
