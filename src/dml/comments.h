/* Which lines of a comment describe something. Licences, options of explain, banners and code that
 * was switched off do not. */
#pragma once

#include "dml/tokens.h"

/* Empty, or a rule. */
bool is_divider(const char *line);

/* The number of lines that a licence takes at the start of the comment. */
uint32_t licence_length(const struct dml_comment *comment);

string_vec telling_lines(struct arena *arena, const struct dml_comment *comment);

/* Whether they are a few words and no sentence, as "Imports" or "read the data". */
bool is_label(string_vec lines);
