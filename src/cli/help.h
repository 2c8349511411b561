/* --help, from the tables of commands and options. */
#pragma once

#include "cli/command.h"

void write_overview(struct writer *out);
void write_command_help(struct writer *out, const struct command *command);
