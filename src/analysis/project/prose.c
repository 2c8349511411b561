#include "analysis/project/prose.h"

#include <strings.h>

#include "base/symbols.h"
#include "base/text.h"

enum { LONGEST_SUMMARY = 160 };

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " ");
}

/* Empty, or a rule. */
static bool is_divider(const char *line) {
    return !line[strspn(line, " -=*_#")];
}

static bool has_columns(const char *line) {
    for (const char *gap = skip_blanks(line); (gap = strstr(gap, "  ")); gap += strspn(gap, " "))
        if (!strchr(".?!", gap[-1]) || gap[2] == ' ') /* some put two after a sentence */
            return true;
    return false;
}

static bool is_laid_out(const char *const *lines, uint32_t count) {
    for (uint32_t at = 0; at < count; at++) {
        const char *text = skip_blanks(lines[at]);
        bool is_item = (strchr("-*+", *text) && text[1] == ' ') ||
                       (is_digit(*text) && text[1] && strchr(".)", text[1]) && text[2] == ' ');
        if (has_columns(text) || text_starts_with(text, ".. ") || strstr(text, " -nvargs ") ||
            strstr(text, " -args ") ||
            (count > 1 && (is_item || text - lines[at] != skip_blanks(*lines) - *lines)))
            return true;
    }
    return false;
}

static const char *joined(struct arena *arena, const char *const *lines, uint32_t count,
                          bool keeps_lines) {
    struct writer *text = writer_to_memory(arena);
    for (uint32_t at = 0; at < count; at++) {
        write_text(text, !at ? "" : keeps_lines ? "\n" : " ");
        write_text(text, keeps_lines ? lines[at] : skip_blanks(lines[at]));
    }
    return writer_text(text);
}

paragraph_vec paragraphs_of(struct arena *arena, string_vec comment) {
    paragraph_vec paragraphs = {0};
    uint32_t laid_out_from = NO_INDEX;
    for (uint32_t start = 0, end; start < comment.count; start = end + 1) {
        for (end = start; end < comment.count && !is_divider(comment.items[end]);)
            end++;
        if (end == start)
            continue;
        bool keeps_lines = is_laid_out(comment.items + start, end - start);
        /* An opening sentence often stands right on a table. */
        if (keeps_lines && !paragraphs.count && end > start + 1 &&
            !is_laid_out(comment.items + start, 1) && text_ends_with(comment.items[start], ".")) {
            VEC_PUSH(arena, paragraphs, (struct paragraph){skip_blanks(comment.items[start++])});
            keeps_lines = is_laid_out(comment.items + start, end - start);
        }
        /* The parts of one table stay together, with their rules. */
        if (keeps_lines && laid_out_from < start && start - laid_out_from < 100) {
            start = laid_out_from;
            paragraphs.count--;
        }
        laid_out_from = keeps_lines ? start : NO_INDEX;
        VEC_PUSH(arena, paragraphs,
                 (struct paragraph){joined(arena, comment.items + start, end - start, keeps_lines),
                                    keeps_lines});
    }
    return paragraphs;
}

const char *summary_of(struct arena *arena, paragraph_vec paragraphs) {
    if (!paragraphs.count)
        return "";
    const char *text = skip_blanks(paragraphs.items[0].text), *end = text + strcspn(text, "\n");
    for (const char *stop = text; (stop = strstr(stop, ". ")) && stop < end; stop++) {
        bool is_abbreviation = stop - text < 3 || stop[-2] == '.' || stop[-2] == ' ';
        if (!is_abbreviation && (stop[2] == ' ' || (stop[2] >= 'A' && stop[2] <= 'Z')))
            end = stop + 1;
    }
    text = arena_copy(arena, text, (size_t)(end - text));
    return has_columns(text) ? "" : text_shorten(arena, text, LONGEST_SUMMARY);
}

static const char *past_word(const char *text) {
    const char *quote = *text == '"' ? strchr(text + 1, '"') : NULL;
    return skip_blanks(quote ? quote + 1 : text + strcspn(text, " "));
}

static bool starts_with_type(const char *text) {
    static const char *const types[] = {"bool",    "boolean", "double", "float", "int",
                                        "integer", "long",    "matrix", "string"};
    for (size_t at = 0; at < COUNT_OF(types); at++)
        if (strcspn(text, " /[") == strlen(types[at]) &&
            !strncasecmp(text, types[at], strlen(types[at])))
            return text[strlen(types[at])] != ' ' || *text < 'a' || has_columns(text);
    return false;
}

/* What follows the name in "k  Int  10  Number of runs", "$k: ..." or "- k = ...". Else NULL. */
static const char *meaning_after(const char *rest) {
    const char *next = skip_blanks(rest);
    if (next > rest && starts_with_type(next))
        return *past_word(past_word(next)) ? past_word(past_word(next)) : past_word(next);
    if (*next && strchr(":-=", *next) && next[strspn(next, ":-=")] == ' ')
        return skip_blanks(next + strspn(next, ":-="));
    return next - rest >= 2 ? next : NULL;
}

/* "INPUT PARAMETERS:", "NAME TYPE DEFAULT MEANING" */
static bool heads_arguments(const char *line) {
    return strcasestr(line, "name ")
               ? strcasestr(line, " default") || strcasestr(line, " meaning")
               : strlen(line) < 32 && (strcasestr(line, "parameters") ||
                                       strcasestr(line, "arguments") || strcasestr(line, "input"));
}

struct header header_of(struct arena *arena, const struct dml_file *file) {
    struct header header = {.meanings = NEW_ARRAY(arena, const char *, file->arguments.count + 1)};
    struct symbols names;
    symbols_init(&names, arena);
    VEC_EACH (argument, file->arguments)
        symbols_add(&names, argument->name);
    const char *const *lines = file->header.items;
    string_vec rest = {0};
    for (uint32_t at = 0, end; at < file->header.count; at = end) {
        const char *name = lines[at] + strspn(lines[at], " -*");
        name += *name == '$';
        size_t length = strcspn(name, " :");
        symbol argument = symbols_find(&names, name, length);
        const char *meaning =
            argument && !header.meanings[argument - 1] ? meaning_after(name + length) : NULL;
        end = at + 1;
        if (!meaning) {
            VEC_PUSH(arena, rest, lines[at]);
            continue;
        }
        while (end < file->header.count && !is_divider(lines[end]) &&
               skip_blanks(lines[end]) - lines[end] > name - lines[at] + 1)
            end++;
        header.meanings[argument - 1] =
            arena_format(arena, "%s%s%s", meaning, end > at + 1 ? " " : "",
                         joined(arena, lines + at + 1, end - at - 1, false));
        while (rest.count && (is_divider(VEC_LAST(rest)) || heads_arguments(VEC_LAST(rest))))
            rest.count--;
        VEC_PUSH(arena, rest, "");
    }
    for (uint32_t at = 0; at < file->arguments.count; at++) {
        string_vec comment = file->arguments.items[at].comment;
        /* "# $maxi=0;" only repeats the code. */
        if (!header.meanings[at])
            header.meanings[at] = comment.count && **comment.items != '$'
                                      ? joined(arena, comment.items, comment.count, false)
                                      : "";
    }
    header.paragraphs = paragraphs_of(arena, rest);
    return header;
}
