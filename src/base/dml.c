#include "base/dml.h"

size_t dml_prose_length(const char *at) {
    if (*at == '#')
        return strcspn(at, "\n");
    if (text_starts_with(at, "/*")) {
        const char *end = strstr(at + 2, "*/");
        return end ? (size_t)(end + 2 - at) : strlen(at);
    }
    if (*at != '"' && *at != '\'')
        return 0;
    size_t length = 1;
    while (at[length] && at[length] != *at)
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    return length + (at[length] != 0);
}

char *dml_code(struct arena *arena, const char *text) {
    char *code = arena_copy_text(arena, text);
    for (char *at = code; *at;) {
        char *end = at + dml_prose_length(at);
        if (end == at)
            at++;
        for (; at < end; at++)
            *at = *at == '\n' ? '\n' : ' ';
    }
    return code;
}

const char *dml_find_word(const char *code, const char *word) {
    size_t length = strlen(word);
    for (const char *at = code; length && (at = strstr(at, word)); at += length)
        if ((at == code || !is_name_character(at[-1])) && !is_name_character(at[length]))
            return at;
    return NULL;
}
