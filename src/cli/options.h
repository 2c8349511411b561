/* The command line: which commands, formats and options there are, and parsing them. */
#pragma once

#include "cli/command.h"

struct format_spec {
    struct option_spec option; /* without a name where only -o chooses the format */
    const char *noun;
    const char *extensions; /* as has_extension() takes them, the usual one first; or NULL */
};

extern const struct command *const commands[];
extern const size_t command_count;
extern const struct format_spec formats[FORMAT_COUNT];
extern const struct option_spec common_options[];

typedef VEC(const struct option_spec *) option_vec;

/* The command's own options, then its formats, the common ones and those of scripts. */
option_vec options_of(struct arena *arena, const struct command *command);

/* "text, Markdown or HTML", from FORMAT_BITs. */
const char *name_formats(struct arena *arena, unsigned bits);

/* Fills in the command, files and options. Returns whether a command was named. */
bool parse_arguments(struct invocation *invocation, int count, char **arguments);

/* Settles the format and the files, once it is clear that the command is to run. */
void complete_invocation(struct invocation *invocation);
