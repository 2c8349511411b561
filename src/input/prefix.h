/* A prefix, known by one example, and its likeness on other lines. */
#pragma once

#include "base/base.h"

enum likeness {
    SAME_WORDS, /* numbers, dates and the padding between them may differ */
    SAME_SHAPE, /* any word may differ too */
};

/* How much of the NUL-terminated `text` is like `prefix`, or NO_INDEX if it does not begin so.
 * The prefix's last blanks may be missing, as on an empty line that was trimmed. */
uint32_t prefix_match(struct span prefix, const char *text, enum likeness likeness);

/* `text` without that prefix, in the same words, if it has it. */
const char *past_prefix(struct span prefix, const char *text);

/* Indentation and quoting marks, without any word or number. */
bool prefix_is_bare(struct span prefix);

/* Whether more than words and blanks set it off, so that prose is unlikely to have its shape. */
bool prefix_has_punctuation(struct span prefix);
