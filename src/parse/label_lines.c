/* What a driving script echoes between runs: "rows=100 mode=spark", "Shape: tall", "OLD:". */
#include <strings.h>

#include "parse/sections.h"

/* A script may print anything, any number of times, so what is kept has a bound. */
enum { LONGEST_LINE = 400, LONGEST_TEXT = 63, MOST_PENDING = 48, MOST_HEADINGS = 8 };
enum { MOST_WORDS = 3, MOST_HEADING_WORDS = 5, MOST_DIGITS = 3 };

struct pending_label {
    uint32_t line;
    char key[LONGEST_TEXT + 1], value[LONGEST_TEXT + 1];
};

static bool is_among(char character, const char *set) {
    return character && strchr(set, character);
}

static struct span without(const char *start, const char *end, const char *margin) {
    while (start < end && is_among(*start, margin))
        start++;
    while (end > start && is_among(end[-1], margin))
        end--;
    return span_between(start, end);
}

static bool is_word_character(char character) {
    return is_letter_or_digit(character) || character == '_' || (character & 0x80);
}

/* Up to `most` words, of word characters and of those in `others`. */
static bool is_words(struct span text, unsigned most, const char *others) {
    unsigned words = 1;
    for (size_t at = 0; at < text.length; at++) {
        if (text.text[at] == ' ')
            words += at && text.text[at - 1] != ' ';
        else if (!is_word_character(text.text[at]) && !is_among(text.text[at], others))
            return false;
    }
    return text.length && text.length <= LONGEST_TEXT && words <= most;
}

/* Messages, and what a run measures or is given by chance. */
static bool is_no_setting(const char *key) {
    static const char *const words[] = {"date", "debug",     "duration", "elapsed", "error",
                                        "host", "info",      "log4j",    "note",    "pid",
                                        "real", "runtime",   "slf4j",    "sys",     "time",
                                        "took", "timestamp", "user",     "warn",    "warning"};
    for (const char *word = key; *word; word += strspn(word, " _-.")) {
        size_t length = strcspn(word, " _-.");
        for (size_t at = 0; at < COUNT_OF(words); at++)
            if (!strncasecmp(word, words[at], length) && !words[at][length])
                return true;
        word += length;
    }
    return false;
}

/* Nobody chooses 0.9641 as a setting. */
static bool is_result(const char *value) {
    size_t length = strspn(value, "+-0123456789."), digits = 0, significant = 0;
    for (size_t at = 0; at < length; at++) {
        digits += is_digit(value[at]) && (digits || value[at] != '0');
        significant = is_digit(value[at]) && value[at] != '0' ? digits : significant;
    }
    const char *point = memchr(value, '.', length);
    return point && !strchr(point + 1, '.') && significant > MOST_DIGITS &&
           (point + 1 + strspn(point + 1, "0") < value + length);
}

static void keep(struct label_lines *reader, struct span key, struct span value) {
    struct pending_label label = {.line = reader->line};
    memcpy(label.key, key.text, key.length);
    memcpy(label.value, value.text, value.length);
    if (key.length ? is_result(label.value) || is_no_setting(label.key)
                   : reader->headings++ >= MOST_HEADINGS)
        return;
    VEC_EACH (earlier, reader->pending) {
        if (key.length && text_equal(earlier->key, label.key)) {
            *earlier = label;
            return;
        }
    }
    if (reader->pending.count < MOST_PENDING)
        VEC_PUSH(reader->arena, reader->pending, label);
}

static void add_pair(struct label_lines *reader, struct span key, struct span value) {
    value = without(value.text, span_end(value), "\"'");
    while (value.length && value.text[value.length - 1] == '.')
        value.length--;
    bool is_address_or_command =
        text_starts_with(value.text, "//") || memmem(value.text, value.length, " -", 2);
    if (!is_address_or_command && is_words(key, MOST_WORDS, ".-") && !is_digit(*key.text) &&
        is_words(value, MOST_WORDS, ".,+-/%"))
        keep(reader, key, value);
}

/* "running rows=100 --mode=spark" and "rows: 100 cols: 10" */
static void read_words(struct label_lines *reader, struct span clause, bool with_colons) {
    const char *end = span_end(clause);
    struct span key = {0};
    for (const char *start = clause.text, *stop; start < end; start = stop + 1) {
        stop = memchr(start, ' ', (size_t)(end - start));
        stop = stop ? stop : end;
        if (stop == start)
            continue;
        const char *equals = memchr(start, '=', (size_t)(stop - start));
        if (equals)
            add_pair(reader, without(start, equals, "-([{"), without(equals + 1, stop, ")]}:"));
        else if (key.length)
            add_pair(reader, key, without(start, stop, ""));
        key = without(start, with_colons && !equals && stop[-1] == ':' ? stop - 1 : start, "");
    }
}

static void read_clause(struct label_lines *reader, struct span clause) {
    const char *end = span_end(clause), *mark = NULL;
    size_t marks = 0, colons = 0, words = 0;
    for (const char *at = clause.text; at < end; at++) {
        words += *at != ' ' && (at == clause.text || at[-1] == ' ');
        colons += *at == ':';
        if (*at == ':' || *at == '=') {
            marks++;
            mark = at;
        }
    }
    if (marks == 1 && (colons || (mark > clause.text && mark[-1] == ' ')))
        add_pair(reader, without(clause.text, mark, " "), without(mark + 1, end, " \t"));
    else if (marks)
        read_words(reader, clause, words == 2 * colons);
}

static bool ends_clause(const char *at) {
    return *at == ';' || *at == '|' || (*at == ',' && !is_digit(at[1])) ||
           (*at == '\t' && at[-1] != ':');
}

/* "26/01/02 03:04:05 INFO ...", "[main] WARN ..." and the lines of a stack trace */
static bool is_logged(const char *text) {
    return is_digit(*text) || contains_any(text, WORD_LIST("INFO", "WARN", "DEBUG", "ERROR")) ||
           text_starts_with(text, "at ");
}

/* parfor's: "----GENERIC (lines 9-9), exec=CP, k=1", between rules. */
static bool is_optimizer_tree(const struct line *line) {
    return line->dashes >= 2 && (line->dashes == line->length || strstr(line->text, ", exec="));
}

void label_lines_read(struct label_lines *reader, const struct line *line) {
    static const char frame[] = " \t#=*-[]>";
    if (line->length > LONGEST_LINE || is_digit(*line->text) || !strpbrk(line->text, ":=#*-[") ||
        is_optimizer_tree(line))
        return;
    struct span whole = without(line->text, line->text + line->length, " \t");
    struct span text = without(whole.text, span_end(whole), frame);
    if (!text.length || is_logged(text.text))
        return;
    reader->line = line->number;
    const char *end = span_end(text);
    struct span title = without(text.text, end, " :");
    /* A dash before text, and none after it, is a bullet or a piece of a plan. */
    bool is_framed = *whole.text == '#' || (text.text > whole.text && end < span_end(whole));
    if ((is_framed || end[-1] == ':') && is_words(title, MOST_HEADING_WORDS, ".,+-/%()")) {
        keep(reader, (struct span){"", 0}, title);
        return;
    }
    for (const char *start = text.text, *stop; start < end; start = stop + 1) {
        for (stop = start + 1; stop < end && !ends_clause(stop);)
            stop++;
        read_clause(reader, without(start, stop, " \t"));
    }
}

void label_lines_flush(struct label_lines *reader, struct dump *dump) {
    VEC_EACH (label, reader->pending)
        VEC_PUSH(dump->arena, dump->labels,
                 (struct label){*label->key ? arena_copy_text(dump->arena, label->key) : NULL,
                                arena_copy_text(dump->arena, label->value), label->line});
    reader->pending.count = reader->headings = 0;
}
