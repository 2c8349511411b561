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

static char *trim(char *text, const char *margin) {
    text += strspn(text, margin);
    for (char *end = strchr(text, '\0'); end > text && strchr(margin, end[-1]);)
        *--end = '\0';
    return text;
}

/* Up to `most` words, of letters, digits and the characters in `others`. */
static bool is_words(const char *text, unsigned most, const char *others) {
    unsigned words = 1;
    for (const char *at = text; *at; at++) {
        if (*at == ' ')
            words += at > text && at[-1] != ' ';
        else if (!is_letter_or_digit(*at) && !(*at & 0x80) && !strchr(others, *at))
            return false;
    }
    return *text && strlen(text) <= LONGEST_TEXT && words <= most;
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

static void keep(struct label_lines *reader, const char *key, const char *value) {
    struct pending_label label = {.line = reader->line};
    memcpy(label.key, key, strlen(key));
    memcpy(label.value, value, strlen(value));
    VEC_EACH (earlier, reader->pending) {
        if (*key && text_equal(earlier->key, key)) {
            *earlier = label;
            return;
        }
    }
    if (reader->pending.count < MOST_PENDING)
        VEC_PUSH(reader->arena, reader->pending, label);
}

static void add_pair(struct label_lines *reader, const char *key, char *value) {
    value = trim(value, "\"'");
    while (text_ends_with(value, "."))
        value[strlen(value) - 1] = '\0';
    bool is_address_or_command = text_starts_with(value, "//") || strstr(value, " -");
    if (!is_address_or_command && is_words(key, MOST_WORDS, "_.-") && !is_digit(*key) &&
        is_words(value, MOST_WORDS, "_.,+-/%") && !is_result(value) && !is_no_setting(key))
        keep(reader, key, value);
}

/* "running rows=100 --mode=spark" and "rows: 100 cols: 10" */
static void read_words(struct label_lines *reader, char *clause, bool with_colons) {
    for (char *word, *key = NULL; (word = strtok_r(clause, " ", &clause));) {
        char *value = word;
        bool is_key = with_colons && !strchr(word, '=') && text_ends_with(word, ":");
        if (strsep(&value, "=") && value)
            add_pair(reader, trim(word, "-([{"), trim(value, ")]}:"));
        else if (key)
            add_pair(reader, key, word);
        key = is_key ? word : NULL;
        if (is_key)
            *strrchr(word, ':') = '\0';
    }
}

static void read_clause(struct label_lines *reader, char *clause) {
    size_t colons = 0, words = 0;
    for (const char *at = clause; *at; at++) {
        words += *at != ' ' && (at == clause || at[-1] == ' ');
        colons += *at == ':';
    }
    char *mark = strpbrk(clause, ":=");
    if (mark && !strpbrk(mark + 1, ":=") && (colons || (mark > clause && mark[-1] == ' '))) {
        *mark = '\0';
        add_pair(reader, trim(clause, " "), trim(mark + 1, " \t"));
    } else if (mark) {
        read_words(reader, clause, words == 2 * colons);
    }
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
    char copy[LONGEST_LINE + 1], title[sizeof copy];
    char *whole = trim(memcpy(copy, line->text, line->length + 1), " \t");
    /* A dash before text, and none after it, is a bullet or a piece of a plan. */
    bool is_framed =
        *whole == '#' || (strspn(whole, frame) && strchr(frame, whole[strlen(whole) - 1]));
    char *text = trim(whole, frame);
    if (!*text || is_logged(text))
        return;
    reader->line = line->number;
    const char *heading = trim(memcpy(title, text, strlen(text) + 1), " :");
    if ((is_framed || text_ends_with(text, ":")) &&
        is_words(heading, MOST_HEADING_WORDS, "_.,+-/%()")) {
        if (reader->headings++ < MOST_HEADINGS)
            keep(reader, "", heading);
        return;
    }
    for (char *at = text + 1; *at; at++)
        if (ends_clause(at))
            *at = '\n';
    while (text)
        read_clause(reader, trim(strsep(&text, "\n"), " \t"));
}

void label_lines_flush(struct label_lines *reader, struct dump *dump) {
    VEC_EACH (label, reader->pending)
        VEC_PUSH(dump->arena, dump->labels,
                 (struct label){*label->key ? arena_copy_text(dump->arena, label->key) : NULL,
                                arena_copy_text(dump->arena, label->value), label->line});
    reader->pending.count = reader->headings = 0;
}
