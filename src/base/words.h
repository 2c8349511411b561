/* Lists of strings, from a text and into one. */
#pragma once

#include "base/vec.h"

/* Copies of what lies around each of the `separators`: at least one, and perhaps empty. */
string_vec split_text(struct arena *arena, const char *text, const char *separators);

const char *join_texts(struct arena *arena, string_vec texts, const char *separator);

/* The first that equals `text`, or NO_INDEX. */
uint32_t index_of_text(string_vec texts, const char *text);
