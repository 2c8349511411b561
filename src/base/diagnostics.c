#include "base/base.h"

void warn_at(struct diagnostics *diagnostics, uint32_t line, const char *format, ...) {
    struct arena *arena = diagnostics->arena;
    if (diagnostics->warnings.count >= MAX_WARNINGS)
        diagnostics->omitted++;
    else
        VEC_PUSH(arena, diagnostics->warnings, (struct warning){line, FORMATTED(arena, format)});
}

void refuse_at(const struct diagnostics *diagnostics, uint32_t line, const char *format, ...) {
    const char *cause = FORMATTED(diagnostics->arena, format);
    if (line && !diagnostics->hides_lines)
        arena_fail(diagnostics->arena, FAILURE_INPUT, "%s:%u: %s", diagnostics->file, line, cause);
    arena_fail(diagnostics->arena, FAILURE_INPUT, "%s: %s", diagnostics->file, cause);
}
