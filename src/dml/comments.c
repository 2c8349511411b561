#include "dml/file.h"

#include <strings.h>

#define RULE_MARKS " -=*_#~"

enum { WORDS_OF_LABEL = 3, WORDS_OF_BANNER = 5, LONGEST_CODE = 1000 };

const char *comment_words(const char *line) {
    while (*line && !is_letter_or_digit(*line) && !after_dashes(line))
        line++;
    return line;
}

const char *after_dashes(const char *text) {
    const char *rest = text_starts_with(text, "–") || text_starts_with(text, "—")
                           ? text + strlen("–")
                           : text + strspn(text, "-");
    return rest > text && rest <= text + 2 + (*text != '-') && is_ascii_letter(*rest) ? rest : NULL;
}

bool is_ignore_option(const char *word) {
    return text_equal(word, "--ignore") || text_starts_with(word, "--ignore=");
}

/* "y=100x1", which was meant for an --input on the line above. */
static bool starts_with_size(const char *text) {
    const char *value = text + strcspn(text, "= \t");
    size_t rows = *value == '=' ? strspn(value + 1, "0123456789.,e?") : 0;
    return rows && (value[1 + rows] | 0x20) == 'x' && !value[strcspn(value, " \t")];
}

const char *options_in_comment(const char *line, bool continues) {
    const char *plain = line + strspn(line, "# \t"), *words = comment_words(line);
    if (text_starts_with(plain, "explain:"))
        return plain + strlen("explain:");
    if (!strncasecmp(words, "explain", strlen("explain"))) {
        const char *gap = words + strlen("explain"), *options = comment_words(gap);
        bool is_bare = !*options && strchr(gap, ':');
        return is_bare || (options > gap && after_dashes(options)) ? options : NULL;
    }
    bool is_long_option = after_dashes(words) && after_dashes(words) > words + 1;
    return continues && (is_long_option || starts_with_size(words)) ? words : NULL;
}

bool is_divider(const char *line) {
    return !line[strspn(line, RULE_MARKS)];
}

uint32_t licence_length(const struct dml_comment *comment) {
    uint32_t length = 0;
    for (uint32_t at = 0; at < comment->lines.count; at++) {
        const char *line = comment->lines.items[at] + strspn(comment->lines.items[at], " ");
        if (strstr(line, "under the License") || strstr(line, "Licensed ") ||
            strstr(line, "SPDX-") || strcasestr(line, "Copyright ") == line ||
            strstr(line, "DEALINGS IN THE") || text_equal(line, "SOFTWARE.") ||
            (comment->line == 1 && !at && *line == '!'))
            length = at + 1;
    }
    return length;
}

static bool is_operand(const struct dml_token *token) {
    return token->kind >= DML_NAME && token->kind <= DML_NUMBER;
}

static bool starts_statement(const struct dml_tokens *tokens) {
    const struct dml_token *first = tokens->all.items, *next = first + 1;
    if (first->kind == '}')
        return true;
    if (first->kind == '[')
        return tokens->all.items[first->partner + 1].kind == DML_ASSIGN;
    if (first->kind != DML_NAME)
        return false;
    if (next->kind == '[')
        next = &tokens->all.items[next->partner + 1];
    /* "Softmax (2D)" is no call. */
    if (next->kind == '(')
        return next->start == first->start + first->length ||
               text_is_among(dml_token_text(tokens->arena, tokens, first),
                             "if for parfor while print write stop source");
    /* "k = clusters" may well describe an argument. */
    return (next->kind == DML_ASSIGN || next->kind == DML_ADD_ASSIGN) &&
           !(next[1].kind == DML_NAME && next[2].kind == DML_END);
}

/* Words follow each other in prose, and in DML only around a keyword. */
static bool is_code(struct arena *arena, const char *line) {
    if (!strpbrk(line, "=(}<") || text_ends_with(line, ".") || strlen(line) > LONGEST_CODE)
        return false;
    struct arena *scratch = arena_child(arena);
    struct dml_tokens tokens = dml_tokenize(scratch, line);
    bool fits = starts_statement(&tokens), declares = strstr(line, "function(") != NULL;
    for (const struct dml_token *at = tokens.all.items; fits && !declares && at->kind; at++)
        fits = !is_operand(at) || !is_operand(at + 1) ||
               text_is_among(dml_token_text(scratch, &tokens, at), "as in else") ||
               dml_token_is(&tokens, at + 1, "in");
    arena_destroy(scratch);
    return fits;
}

static string_vec without_dividers(string_vec lines) {
    while (lines.count && is_divider(VEC_LAST(lines)))
        lines.count--;
    for (; lines.count && is_divider(*lines.items); lines.count--)
        lines.items++;
    return lines;
}

/* A whole stretch that was switched off, with its own comments and continued lines. */
static bool is_mostly_code(struct arena *arena, string_vec lines) {
    uint32_t code = 0, others = 0;
    if (!lines.count || !is_code(arena, *lines.items))
        return false;
    VEC_EACH (line, lines) {
        if (is_code(arena, *line))
            code++;
        else
            others += !is_divider(*line) && **line != ' ';
    }
    return code > others;
}

/* As "uncomment to use the other form" does. */
static bool speaks_of_switch(const char *line) {
    return strcasestr(line, "uncomment") || strcasestr(line, "enable ") ||
           strcasestr(line, "disabled") || strcasestr(line, "comment out") ||
           (is_ascii_letter(*line) && *line >= 'a' && !strchr(".:", line[strlen(line) - 1]));
}

/* Code at either end goes, with the remark on it. What is indented, or is announced by a colon, is
 * an example or a formula. */
static string_vec without_code(struct arena *arena, string_vec lines) {
    while (lines.count && is_code(arena, *lines.items))
        lines = without_dividers((string_vec){lines.items + 1, lines.count - 1});
    string_vec rest = lines;
    while (rest.count && *VEC_LAST(rest) != ' ' && is_code(arena, VEC_LAST(rest)))
        rest = without_dividers((string_vec){rest.items, rest.count - 1});
    if (rest.count == lines.count || !rest.count)
        return rest;
    bool stands_on_code = !is_divider(lines.items[rest.count]);
    bool stands_alone = rest.count == 1 || is_divider(rest.items[rest.count - 2]) ||
                        text_ends_with(rest.items[rest.count - 2], ".");
    if (stands_on_code && stands_alone && speaks_of_switch(VEC_LAST(rest)))
        return without_dividers((string_vec){rest.items, rest.count - 1});
    return text_ends_with(VEC_LAST(rest), ":") ? lines : rest;
}

/* "--- Helpers ---" as "Helpers"; any other line as it is. */
static const char *unframed(struct arena *arena, const char *line) {
    const char *start = line + strspn(line, RULE_MARKS), *end = line + strlen(line);
    while (end > start && strchr(RULE_MARKS, end[-1]))
        end--;
    bool is_framed = start < end && start - line >= 2 && start[-1] == ' ' && start[-2] != ' ' &&
                     *end == ' ' && strlen(end) > 2;
    return is_framed ? arena_copy(arena, start, (size_t)(end - start)) : line;
}

/* 0 unless there is one line. */
static uint32_t count_words(string_vec lines) {
    uint32_t words = 0;
    for (const char *at = lines.count == 1 ? *lines.items : ""; *at; at++)
        words += *at != ' ' && (!at[1] || at[1] == ' ');
    return words;
}

static bool is_phrase(string_vec lines, uint32_t most_words) {
    return count_words(lines) && count_words(lines) <= most_words &&
           !text_ends_with(*lines.items, ".");
}

bool is_label(string_vec lines) {
    return is_phrase(lines, WORDS_OF_LABEL);
}

bool is_one_word(string_vec lines) {
    return count_words(lines) == 1;
}

bool may_be_heading(string_vec lines) {
    if (!count_words(lines) || count_words(lines) > WORDS_OF_BANNER)
        return false;
    const char *line = *lines.items, *blank = strchr(line, ' ');
    bool opens_with_verb = blank && blank - line > 2 && blank[-1] == 's' && blank[-2] != 's';
    return !opens_with_verb || !text_ends_with(line, ".");
}

/* No row of a table, and no line that announces one. */
static bool is_running_text(const char *line) {
    return !strstr(line, "  ") && !text_ends_with(line, ":");
}

/* A framed or underlined title above prose. One word stays, since it says what follows: "Usage". */
static string_vec without_banner(string_vec lines, const char *first_framed) {
    if (lines.count < 3)
        return lines;
    string_vec title = {lines.items, 1};
    string_vec rest = without_dividers((string_vec){lines.items + 1, lines.count - 1});
    bool is_set_off =
        *lines.items == first_framed || (*lines.items[1] && is_divider(lines.items[1]));
    bool is_banner = is_set_off && is_phrase(title, WORDS_OF_BANNER) && !is_one_word(title);
    return is_banner && is_running_text(*lines.items) && is_running_text(*rest.items) ? rest
                                                                                      : lines;
}

string_vec telling_lines(struct arena *arena, const struct dml_comment *comment) {
    string_vec lines = {0};
    const char *first_framed = NULL;
    bool is_option = false, is_framed = comment->has_hash_rule;
    for (uint32_t at = licence_length(comment); at < comment->lines.count; at++) {
        const char *line = comment->lines.items[at], *bare = unframed(arena, line);
        is_option = options_in_comment(line, is_option) != NULL;
        if (is_option)
            continue;
        VEC_PUSH(arena, lines, bare);
        is_framed |= bare != line || (*line && is_divider(line));
        if (bare != line && !first_framed) {
            first_framed = bare;
            VEC_PUSH(arena, lines, ""); /* no sentence goes on from it */
        }
    }
    lines = without_banner(without_dividers(lines), first_framed);
    if ((is_framed && !licence_length(comment) && is_phrase(lines, WORDS_OF_BANNER)) ||
        is_mostly_code(arena, lines))
        return (string_vec){0};
    /* Who switches code off puts it into a block of its own. */
    return comment->is_block ? lines : without_code(arena, lines);
}
