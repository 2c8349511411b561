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

/* option_lists.c: options that were given several values, and each combination of those. */

struct listed_option {
    const char *name;     /* without dashes */
    const char *argument; /* the name that --arg sets, or NULL */
    const char *typed;    /* its whole value */
    string_vec values;
};

typedef VEC(struct listed_option) option_lists;

/* In the order of the command's `lists`. Of --arg, only numbers make a list. */
option_lists find_option_lists(const struct invocation *invocation);

/* Where the command takes no such list in --arg, says what becomes of it. */
void note_unswept_arguments(const struct invocation *invocation);

/* Split at commas, without the blanks around them. */
string_vec list_items(struct arena *arena, const char *text);

/* More than `most` are a usage error. */
uint32_t count_combinations(const struct invocation *invocation, option_lists lists, uint32_t most);

/* Combinations are numbered so that the last list changes most often. */
const char *listed_value(option_lists lists, const struct listed_option *list,
                         uint32_t combination);

/* The option's value in that combination, be it listed or not; NULL if it was not given. */
const char *option_in(const struct invocation *invocation, option_lists lists, const char *name,
                      uint32_t combination);

/* Gives the compilation that combination's values. One that is malformed is a usage error. */
void choose_combination(struct arena *arena, option_lists lists, uint32_t combination,
                        struct compilation *compilation);

/* script_options.c: the options that say what to compile a script for, and compiling by them. */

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
