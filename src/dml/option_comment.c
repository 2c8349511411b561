#include "dml/option_comment.h"

#include <strings.h>

#include "base/text.h"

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
