#include "input/recognize.h"

struct word {
    const char *text;
    size_t length;
    bool has_digit;
};

/* A fraction belongs to its number, since some clocks leave out one of zero. */
static inline struct word word_at(const char *text, size_t limit) {
    struct word word = {text, 0, false};
    for (; word.length < limit; word.length++) {
        const char *at = text + word.length;
        if (is_digit(*at))
            word.has_digit = true;
        else if (!is_ascii_letter(*at) && !((*at == '.' || *at == ',') && word.has_digit &&
                                            word.length + 1 < limit && is_digit(at[1])))
            break;
    }
    return word;
}

static bool is_calendar_word(struct word word) {
    static const char *const names[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug",
                                        "Sep", "Oct", "Nov", "Dec", "Mon", "Tue", "Wed", "Thu",
                                        "Fri", "Sat", "Sun", "AM",  "PM",  NULL};
    return past_any(word.text, names) == word.text + word.length;
}

static bool are_same_words(struct word a, struct word b) {
    return (a.has_digit && b.has_digit) ||
           (a.length == b.length && memcmp(a.text, b.text, a.length) == 0) ||
           (is_calendar_word(a) && is_calendar_word(b));
}

uint32_t prefix_match(struct span prefix, const char *text, enum likeness likeness) {
    const char *example = prefix.text, *at = text;
    const char *end = example + trimmed_length(prefix.text, prefix.length);
    while (example < end) {
        const char *token = skip_indent(example), *own = skip_indent(at);
        /* Only a number is padded: "[ 9]" and "[10]". */
        if ((token > example) != (own > at) && !is_digit(*token))
            return NO_INDEX;
        struct word wanted = word_at(token, (size_t)(end - token));
        struct word found = word_at(own, SIZE_MAX);
        if (wanted.length
                ? !found.length || (likeness == SAME_WORDS && !are_same_words(wanted, found))
                : *own != *token)
            return NO_INDEX;
        example = token + (wanted.length ? wanted.length : 1);
        at = own + (wanted.length ? found.length : 1);
    }
    /* The line's own text may begin with blanks, so no more go than the example has. */
    const char *blanks = at;
    for (; example < span_end(prefix) && is_space_or_tab(*at); example++)
        at++;
    bool glued = at == blanks && end < span_end(prefix) && *at;
    return glued ? NO_INDEX : (uint32_t)(at - text);
}

const char *past_prefix(struct span prefix, const char *text) {
    uint32_t matched = prefix_match(prefix, text, SAME_WORDS);
    return text + (matched == NO_INDEX ? 0 : matched);
}
