/* A script where a command expects a dump. cli_read_dump() comes here for FILE.dml. */
#pragma once

#include "cli/script_options.h"

/* Its one section is the runtime plan, with plan->script. Refuses a script with a mistake or with a
 * read of no size. Not yet redacted. All calls of one command share a JVM. */
struct dump *cli_compile(struct invocation *invocation, struct arena *arena,
                         const struct compilation *compilation);

/* After a failure of cli_compile(): whether SystemDS answered, so that the fault is the script's.
 */
bool cli_compiler_answered(const struct invocation *invocation);
