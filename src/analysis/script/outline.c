#include "analysis/script/outline.h"

#include "base/dml.h"

static size_t name_length(const char *at) {
    size_t length = 0;
    while (is_name_character(at[length]) || (length && at[length] == '.'))
        length++;
    return length;
}

/* The name before "= function", which may stand on the line above. */
static const char *defined_name(struct arena *arena, const char *code, const char *keyword,
                                bool is_builtin) {
    const char *end = keyword;
    while (end > code && strchr(" \t\n=<-", end[-1]))
        end--;
    const char *start = end;
    while (start > code && (is_name_character(start[-1]) || start[-1] == '.'))
        start--;
    if (is_builtin && (text_starts_with(start, "m_") || text_starts_with(start, "s_")))
        start += 2;
    return arena_copy(arena, start, (size_t)(end - start));
}

/* A definition runs from the word "function" to the brace that closes its body. */
static void find_definitions(struct arena *arena, struct file_outline *outline, const char *code,
                             bool is_builtin) {
    const char *keyword = dml_find_word(code, "function");
    uint32_t line = 1, depth = 0;
    bool is_open = false;
    for (const char *at = code; *at; line += *at++ == '\n') {
        if (at == keyword) {
            if (!is_open)
                VEC_PUSH(arena, outline->definitions,
                         (struct definition){defined_name(arena, code, at, is_builtin), line});
            is_open = true;
            keyword = dml_find_word(at + strlen("function"), "function");
        }
        if (!is_open)
            continue;
        outline->definition_of_line[line - 1] = outline->definitions.count - 1;
        VEC_LAST(outline->definitions).last = line;
        if (*at == '{')
            depth++;
        else if (*at == '}' && depth && --depth == 0)
            is_open = false;
    }
}

struct file_outline outline_of(struct arena *arena, const struct script_file *file) {
    struct file_outline outline = {.definition_of_line = arena_indices(arena, file->lines.count)};
    char *code = dml_code(arena, script_file_text(arena, file));
    find_definitions(arena, &outline, code, file->kind == FILE_BUILTIN);
    for (char *end; (end = strchr(code, '\n')); code = end + 1) {
        *end = '\0';
        VEC_PUSH(arena, outline.code, code);
    }
    return outline;
}

const char *code_at(const struct file_outline *outline, uint32_t line) {
    return line >= 1 && line <= outline->code.count ? outline->code.items[line - 1] : "";
}

const struct definition *definition_at(const struct file_outline *outline, uint32_t line) {
    uint32_t at =
        line >= 1 && line <= outline->code.count ? outline->definition_of_line[line - 1] : NO_INDEX;
    return at == NO_INDEX ? NULL : &outline->definitions.items[at];
}

bool line_calls(const struct file_outline *outline, uint32_t line, const char *name) {
    for (const char *at = code_at(outline, line); (at = dml_find_word(at, name));) {
        at += strlen(name);
        if (at[strspn(at, " \t")] == '(')
            return true;
    }
    return false;
}

/* Past the bracket that closes the one at `at`. */
static const char *past_brackets(const char *at) {
    uint32_t depth = 0;
    do {
        depth += *at == '[' || *at == '(';
        depth -= *at == ']' || *at == ')';
    } while (*at && *++at && depth);
    return at;
}

static bool assigns(const char *at) {
    at += strspn(at, " \t");
    return (at[0] == '=' && at[1] != '=') || text_starts_with(at, "<-") ||
           text_starts_with(at, "+=");
}

string_vec line_targets(struct arena *arena, const struct file_outline *outline, uint32_t line) {
    string_vec names = {0};
    for (const char *at = code_at(outline, line); *at;) {
        size_t length = name_length(at);
        const char *end = at + length + strspn(at + length, " \t");
        if (*at == '(' || *at == '[') {
            end = past_brackets(at);
            for (bool lists = *at == '[' && assigns(end); lists && at < end; at += length + 1)
                if ((length = name_length(at)))
                    VEC_PUSH(arena, names, arena_copy(arena, at, length));
        } else if (length) {
            end = *end == '[' ? past_brackets(end) : end;
            if (assigns(end))
                VEC_PUSH(arena, names, arena_copy(arena, at, length));
        }
        at = end > at ? end : at + (*at != '\0');
    }
    return names;
}
