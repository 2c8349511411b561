/* Which lines of a comment describe something. Licences, banners, code that was switched off and
 * options of explain ("# explain: --heap 4g") do not. */
#pragma once

#include "dml/tokens.h"

/* The options in one line of a comment, with or without its marks; NULL if it is prose. Letter case
 * and blanks do not matter where an option follows. `continues`: the line above held options. */
const char *options_in_comment(const char *line, bool continues);

/* Whether that word of such options is "--ignore" or starts with "--ignore=". */
bool is_ignore_option(const char *word);

/* Past the marks, bullets and blanks that open a line of a comment. Dashes stay. */
const char *comment_words(const char *line);

/* Past one or two dashes, also as a word processor sets them, that a letter follows; else NULL. */
const char *after_dashes(const char *text);

/* Empty, or a rule. */
bool is_divider(const char *line);

/* The number of lines that a licence takes at the start of the comment. */
uint32_t licence_length(const struct dml_comment *comment);

string_vec telling_lines(struct arena *arena, const struct dml_comment *comment);

/* Whether they are a few words and no sentence, as "Imports" or "read the data". */
bool is_label(string_vec lines);

bool is_one_word(string_vec lines);

/* Whether they could head a section, as "Model initialization." could and "Fits a model." not. */
bool may_be_heading(string_vec lines);
