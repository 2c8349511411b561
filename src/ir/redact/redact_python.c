/* Python's lines keep their shape, with the names that the plans get. Comments go. Only words on a
 * list stay, so that text which is misread gives nothing away either. */
#include "ir/redact/aliases.h"

static const char *hide_word(struct redactor *redactor, const char *word, char next) {
    static const char python[] =
        "False None True and as assert async await break class continue def del elif else except "
        "finally for from global if import in is lambda nonlocal not or pass raise return try "
        "while with yield self print range len int float str __name__ __init__ numpy np pandas pd "
        "scipy systemds SystemDSContext compute from_numpy from_pandas from_py";
    static const char api[] = "sum mean var min max abs sqrt exp log t rand full seq read write "
                              "cbind rbind replace round floor ceil reshape";
    if (is_digit(*word))
        return redact_word(redactor, word);
    if (text_is_among(word, python) || (next == '(' && text_is_among(word, api)))
        return word;
    if (strchr("\"'", next) && strlen(word) <= 2 && !word[strspn(word, "bfruBFRU")])
        return ""; /* a string's prefix */
    return alias_of(redactor, ALIAS_VARIABLE, word);
}

/* One that is not closed ends with its line, or with three quotes at the end of the text. */
static const char *end_of_string(const char *start, size_t quotes) {
    const char *at = start + quotes;
    while (*at && strncmp(at, start, quotes) != 0 && (quotes > 1 || *at != '\n'))
        at += *at == '\\' && at[1] ? 2 : 1;
    return at;
}

static const char *hide_string(struct redactor *redactor, struct writer *out, const char *start) {
    size_t quotes = start[1] == *start && start[2] == *start ? 3 : 1;
    const char *end = end_of_string(start, quotes);
    const char *text = arena_copy(redactor->arena, start + quotes, (size_t)(end - start) - quotes);
    enum alias_kind kind = has_alias(redactor, ALIAS_PATH, text) ? ALIAS_PATH : ALIAS_STRING;
    write_format(out, "\"%s\"", alias_of(redactor, kind, text));
    for (; (text = strchr(text, '\n')); text++)
        write_char(out, '\n');
    return *end == *start ? end + quotes : end;
}

char *redact_python(struct redactor *redactor, const char *text) {
    struct arena *scratch = arena_child(redactor->arena);
    struct writer *out = writer_to_memory(scratch);
    while (*text) {
        size_t length = 0;
        /* The sign of 1e-7 belongs to its number. */
        while (is_in_word(text[length]) ||
               (length && is_digit(*text) &&
                (text[length] == '.' || (text[length] == '-' && text[length - 1] == 'e'))))
            length++;
        if (length)
            write_text(out, hide_word(redactor, arena_copy(scratch, text, length), text[length]));
        else if (*text == '#')
            length = strcspn(text, "\n");
        else if (*text == '"' || *text == '\'')
            text = hide_string(redactor, out, text);
        else
            write_char(out, *text++);
        text += length;
    }
    char *hidden = writer_take(out, redactor->arena);
    arena_destroy(scratch);
    return hidden;
}
