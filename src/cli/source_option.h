/* --source: the script behind a dump. */
#pragma once

#include "cli/command.h"

/* Does nothing without the option. `path` is the operand that the dump came from. */
void apply_source_option(const struct invocation *invocation, struct dump *dump, const char *path);
