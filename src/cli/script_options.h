/* The options that say what to compile a script for. */
#pragma once

#include "cli/command.h"
#include "probe/compiler.h"

extern const struct option_spec script_options[];

/* By its extension, as SystemDS's own are named. */
bool is_script_path(const char *path);

/* Reads the script at `path` or "-". The command line wins over its "# explain:" comments, and
 * those over the defaults. Of a list in --heap or --scale, the last counts. */
struct compilation script_compilation(const struct invocation *invocation, struct arena *arena,
                                      const char *path);

/* Each is a usage error where `text` is none. */
double heap_in(const struct invocation *invocation, const char *text);
double scale_in(const struct invocation *invocation, const char *text);

/* Refuses these options where no operand can be a script. */
void check_script_options(const struct invocation *invocation);

/* That of --config, else the one that SystemDS reads unasked, else NULL. The folder of an older
 * `copy` of the project (or NULL) may have its own. */
const char *configuration_file(const struct invocation *invocation, const char *copy);
