/* Warnings about one input. They are collected, never printed here. */
#pragma once

#include "base/vec.h"

/* Later warnings are only counted, so that a mangled file cannot flood memory or a terminal. */
enum { MAX_WARNINGS = 1000 };

struct warning {
    uint32_t line; /* 0 for the whole input */
    const char *message;
};

struct diagnostics {
    struct arena *arena;
    const char *file;
    VEC(struct warning) warnings;
    uint64_t omitted;
    bool hides_lines; /* they are those of a text that the user has not seen */
};

void warn_at(struct diagnostics *diagnostics, uint32_t line, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Gives up on the input, with "FILE:LINE: " before the message ("FILE: " for line 0). */
_Noreturn void refuse_at(const struct diagnostics *diagnostics, uint32_t line, const char *format,
                         ...) PRINTF_LIKE(3, 4);

/* A line that may have been wrapped, where nothing proves how. It matters only to a comparison. */
struct guessed_break {
    uint32_t line;
    bool in_string;
};

typedef VEC(struct guessed_break) guessed_breaks;
