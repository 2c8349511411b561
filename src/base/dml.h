/* As much of DML's spelling as is needed to find a name in a script. */
#pragma once

#include "base/text.h"

/* Of the comment or string that starts at `at`, or 0. */
size_t dml_prose_length(const char *at);

/* A copy with comments and strings blanked; lines and columns stay. */
char *dml_code(struct arena *arena, const char *text);

static inline bool is_name_character(char character) {
    return is_letter_or_digit(character) || character == '_';
}

/* Where `word` first stands as a whole name, or NULL. */
const char *dml_find_word(const char *code, const char *word);
