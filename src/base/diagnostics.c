#include "base/diagnostics.h"

#include <stdio.h>

void warn_at(struct diagnostics *diagnostics, uint32_t line, const char *format, ...) {
    if (diagnostics->warnings.count >= MAX_WARNINGS) {
        diagnostics->omitted++;
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(diagnostics->arena, format, arguments);
    va_end(arguments);
    VEC_PUSH(diagnostics->arena, diagnostics->warnings, (struct warning){line, message});
}

void refuse_at(const struct diagnostics *diagnostics, uint32_t line, const char *format, ...) {
    char cause[768];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (line && !diagnostics->hides_lines)
        arena_fail(diagnostics->arena, FAILURE_INPUT, "%s:%u: %s", diagnostics->file, line, cause);
    arena_fail(diagnostics->arena, FAILURE_INPUT, "%s: %s", diagnostics->file, cause);
}
