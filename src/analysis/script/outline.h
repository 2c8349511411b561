/* Where a script's text defines and calls functions. An inlined function leaves no other trace. */
#pragma once

#include "ir/script_info.h"

struct definition {
    const char *name; /* as calls spell it: "lm" for m_lm */
    uint32_t first, last;
};

struct file_outline {
    string_vec code; /* each line, with comments and strings blanked */
    VEC(struct definition) definitions;
    uint32_t *definition_of_line; /* from line 1 at [0]; NO_INDEX outside functions */
};

struct file_outline outline_of(struct arena *arena, const struct script_file *file);

/* "" where there is no such line. */
const char *code_at(const struct file_outline *outline, uint32_t line);

/* NULL outside functions. */
const struct definition *definition_at(const struct file_outline *outline, uint32_t line);

bool line_calls(const struct file_outline *outline, uint32_t line, const char *name);

/* The variables that the line's statements assign, left to right. */
string_vec line_targets(struct arena *arena, const struct file_outline *outline, uint32_t line);
