/* Options that were given several values, and each combination of those. */
#pragma once

#include "cli/command.h"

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
