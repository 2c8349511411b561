/* The options that say what to compile a script for, and compiling by them. */
#pragma once

#include "cli/command.h"

extern const struct option_spec script_options[];

/* Where options have lists, choose_combination() completes it. */
struct compilation script_compilation(struct invocation *invocation, struct arena *arena,
                                      const char *path);

/* session_compile(), which also notes the options that the script used, and refuses an --input of
 * its own comment that missed its read. */
struct dump *cli_compile(struct invocation *invocation, struct arena *arena,
                         const struct compilation *compilation);

/* A script, or the record of a Python program. */
bool is_compilable(const char *path);

/* Once all scripts are compiled, and before anything is written; cli_output() calls it. Silent if
 * one did not compile, since that may be the one that was meant. */
void refuse_unread_options(struct invocation *invocation);

/* The same for a script that is about to run, by its text. */
void refuse_unread_arguments(struct invocation *invocation, const struct compilation *compilation);
