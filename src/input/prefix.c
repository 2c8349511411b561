#include "input/prefix.h"

#include "base/text.h"

struct word {
    const char *text;
    size_t length;
    bool has_digit;
};

static bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

/* A fraction belongs to its number, since some clocks leave out one of zero. */
static struct word word_at(const char *text, size_t limit) {
    struct word word = {text, 0, false};
    for (; word.length < limit; word.length++) {
        char character = text[word.length];
        if (is_digit(character))
            word.has_digit = true;
        else if (!is_letter_or_digit(character) &&
                 !((character == '.' || character == ',') && word.has_digit &&
                   word.length + 1 < limit && is_digit(text[word.length + 1])))
            break;
    }
    return word;
}

static bool is_calendar_word(struct word word) {
    static const char *const names[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul",
                                        "Aug", "Sep", "Oct", "Nov", "Dec", "Mon", "Tue",
                                        "Wed", "Thu", "Fri", "Sat", "Sun", "AM",  "PM"};
    for (size_t at = 0; at < COUNT_OF(names); at++)
        if (word.length == strlen(names[at]) && memcmp(word.text, names[at], word.length) == 0)
            return true;
    return false;
}

static bool are_same_words(struct word a, struct word b) {
    return (a.has_digit && b.has_digit) ||
           (a.length == b.length && memcmp(a.text, b.text, a.length) == 0) ||
           (is_calendar_word(a) && is_calendar_word(b));
}

static const char *skip_blanks(const char *text) {
    while (is_blank(*text))
        text++;
    return text;
}

uint32_t prefix_match(struct prefix prefix, const char *text, enum likeness likeness) {
    const char *example = prefix.text, *end = example + prefix.length, *at = text;
    while (end > example && is_blank(end[-1]))
        end--;
    while (example < end) {
        const char *token = skip_blanks(example), *own = skip_blanks(at);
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
    for (; example < prefix.text + prefix.length && is_blank(*at); example++)
        at++;
    bool glued = at == blanks && end < prefix.text + prefix.length && *at;
    return glued ? NO_INDEX : (uint32_t)(at - text);
}

bool prefix_is_bare(struct prefix prefix) {
    for (uint32_t at = 0; at < prefix.length; at++)
        if (is_letter_or_digit(prefix.text[at]) || prefix.text[at] == '-')
            return false;
    return true;
}

bool prefix_has_punctuation(struct prefix prefix) {
    for (uint32_t at = 0; at < prefix.length; at++)
        if (!is_letter_or_digit(prefix.text[at]) && !is_blank(prefix.text[at]))
            return true;
    return false;
}
