/* The rows of an opening comment that describe arguments. */
#include <strings.h>

#include "analysis/project/project.h"

enum { LONGEST_DEFAULT = 24, LONGEST_HEADING = 32 };

/* What the titles above the rows say. */
struct titles {
    bool are_given, has_type, has_default;
    size_t meaning_column;
};

/* Takes "NAME TYPE DEFAULT MEANING". */
static bool read_titles(const char *line, struct titles *titles) {
    const char *meaning = strcasestr(line, " meaning");
    meaning = meaning ? meaning : strcasestr(line, " description");
    if (!meaning || strchr(meaning + 1, ' ') || strncasecmp(skip_indent(line), "name ", 5) != 0)
        return false;
    *titles = (struct titles){true, strcasestr(line, " type") != NULL,
                              strcasestr(line, " default") != NULL, (size_t)(meaning + 1 - line)};
    return true;
}

/* "INPUT PARAMETERS:", or the titles. */
static bool heads_arguments(const char *line) {
    return read_titles(line, &(struct titles){0}) ||
           (strlen(line) < LONGEST_HEADING && !text_ends_with(line, ".") &&
            (strcasestr(line, "parameters") || strcasestr(line, "arguments") ||
             strcasestr(line, "input")));
}

static const char *past_word(const char *text) {
    const char *quote = *text == '"' ? strchr(text + 1, '"') : NULL;
    return skip_indent(quote ? quote + 1 : text + strcspn(text, " "));
}

static bool starts_with_type(const char *text) {
    static const char *const types[] = {"bool", "boolean", "double", "float",  "frame",
                                        "int",  "integer", "long",   "matrix", "string"};
    for (size_t at = 0; at < COUNT_OF(types); at++)
        if (strcspn(text, " /[") == strlen(types[at]) &&
            !strncasecmp(text, types[at], strlen(types[at])))
            return text[strlen(types[at])] != ' ' || *text < 'a' || column_gap(text);
    return false;
}

/* "---", "0.1", "TRUE", a string, or what the code has for a default. */
static bool starts_with_value(const char *text, const char *fallback) {
    size_t length = strcspn(text, " ");
    const char *bare = fallback ? fallback + (*fallback == '"') : "";
    return strchr("-\"./", *text) || is_digit(*text) || text_starts_with(text, "TRUE ") ||
           text_starts_with(text, "FALSE ") ||
           (strcspn(bare, "\"") == length && !strncmp(text, bare, length));
}

/* `cell` is the first text in `line` that may be a default. It may be of several words, or missing.
 */
static const char *past_default(const char *line, const char *cell, const char *fallback,
                                const struct titles *titles) {
    if (titles->are_given &&
        (!titles->has_default || (size_t)(cell - line) == titles->meaning_column))
        return cell;
    const char *gap = *cell == '"' ? NULL : column_gap(cell);
    if (gap && gap - cell <= LONGEST_DEFAULT)
        return skip_indent(gap);
    const char *rest = past_word(cell);
    bool is_aligned = titles->are_given && (size_t)(rest - line) == titles->meaning_column;
    return is_aligned || starts_with_value(cell, fallback) ? rest : cell;
}

/* What follows the name in "k  Int  10  Number of runs", "$k: ...", "$1 is ..." or "- k = ...".
 * Else NULL. */
static const char *meaning_after(const char *line, const char *rest, const char *fallback,
                                 const struct titles *titles) {
    const char *next = skip_indent(rest);
    if (next > rest && (starts_with_type(next) ||
                        (titles->has_type && column_gap(next) == next + strcspn(next, " "))))
        return past_default(line, past_word(next), fallback, titles);
    if (titles->has_default && next > rest && (next - rest >= 2 || *next == '"'))
        return past_default(line, next, fallback, titles);
    if (*next && strchr(":-=", *next) && next[strspn(next, ":-=")] == ' ')
        return skip_indent(next + strspn(next, ":-="));
    if (*skip_indent(line) == '$' && text_starts_with(next, "is "))
        return past_word(next);
    return next - rest >= 2 ? next : NULL;
}

static const char *name_in(const char *line) {
    const char *name = line + strspn(line, " -*`");
    return name + (*name == '$');
}

static symbol argument_in(const struct symbols *names, const char *line) {
    return symbols_find(names, name_in(line), strcspn(name_in(line), " :=`"));
}

/* A meaning goes on over the lines that are indented further than its row. */
static uint32_t end_of_row(string_vec lines, uint32_t row, const struct symbols *names) {
    size_t indent = indent_of(lines.items[row]);
    uint32_t end = row + 1;
    for (; end < lines.count && !is_divider(lines.items[end]); end++) {
        size_t own = indent_of(lines.items[end]);
        if (own <= indent + 1 || (own <= indent + 3 && argument_in(names, lines.items[end])))
            break;
    }
    return end;
}

struct header header_of(struct arena *arena, const struct dml_file *file) {
    struct header header = {.meanings = NEW_ARRAY(arena, const char *, file->arguments.count + 1)};
    struct symbols names = symbols_create(arena);
    VEC_EACH (argument, file->arguments)
        symbols_add(&names, argument->name);
    struct titles titles = {0};
    string_vec rest = {0};
    for (uint32_t at = 0, end; at < file->header.count; at = end) {
        const char *line = file->header.items[at];
        symbol argument = read_titles(line, &titles) ? 0 : argument_in(&names, line);
        const char *meaning = NULL;
        if (argument && !header.meanings[argument - 1]) {
            const struct dml_argument *named = &file->arguments.items[argument - 1];
            const char *after = name_in(line) + strlen(named->name);
            meaning = meaning_after(line, after + (*after == '`'), named->fallback, &titles);
        }
        end = meaning ? end_of_row(file->header, at, &names) : at + 1;
        if (!meaning) {
            VEC_PUSH(arena, rest, line);
            continue;
        }
        header.meanings[argument - 1] = arena_format(
            arena, "%s%s%s", meaning, *meaning && end > at + 1 ? " " : "",
            joined_lines(arena, (string_vec){file->header.items + at + 1, end - at - 1}));
        while (rest.count && (is_divider(VEC_LAST(rest)) || heads_arguments(VEC_LAST(rest))))
            rest.count--;
        VEC_PUSH(arena, rest, "");
    }
    for (uint32_t at = 0; at < file->arguments.count; at++) {
        string_vec comment = file->arguments.items[at].comment;
        /* "# $maxi=0;" only repeats the code. */
        if (!header.meanings[at])
            header.meanings[at] =
                comment.count && **comment.items != '$' ? joined_lines(arena, comment) : "";
    }
    header.paragraphs = paragraphs_of(arena, rest);
    return header;
}
