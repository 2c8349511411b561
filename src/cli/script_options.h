/* The options that say what to compile a script for, and compiling by them. */
#pragma once

#include "cli/command.h"
#include "session/settings.h"

extern const struct option_spec script_options[];

/* Where options have lists, choose_combination() completes it. */
struct compilation script_compilation(struct invocation *invocation, struct arena *arena,
                                      const char *path);

/* session_compile(), which also notes the options that the script used. */
struct dump *cli_compile(struct invocation *invocation, struct arena *arena,
                         const struct compilation *compilation);

/* A script, or the record of a Python program. */
bool is_compilable(const char *path);
