/* An --input or --arg that no script takes is a misspelling, and the answer would be for another
 * size than the one that was asked for. */
#pragma once

#include "cli/command.h"
#include "ir/script_info.h"
#include "session/compiler.h"

/* Before each compilation, and after one that succeeded. The latter refuses an --input of the
 * script's own comment that missed its read. */
void expect_option_uses(struct invocation *invocation);
void note_option_uses(struct invocation *invocation, const struct compilation *compilation,
                      struct model *model);

/* Once all scripts are compiled, and before anything is written; cli_output() calls it. Silent if
 * one did not compile, since that may be the one that was meant. */
void refuse_unread_options(struct invocation *invocation);

/* The same for a script that is about to run, by its text. */
void refuse_unread_arguments(struct invocation *invocation, const struct compilation *compilation);
