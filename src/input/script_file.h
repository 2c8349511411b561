/* A DML script as text. Only SystemDS parses it; here, code is merely told from prose. */
#pragma once

#include "base/base.h"

struct script_comment {
    uint32_t line;
    const char *text; /* one line of it: from its #, or what a block comment holds */
};

struct script_source {
    const char *text; /* UTF-8, with \n after each line */
    VEC(struct script_comment) comments;
};

/* A file or "-". */
struct script_source read_script_source(struct arena *arena, const char *path);
