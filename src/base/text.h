/* UTF-8 text that may be hostile: decoding, measuring, shortening and making it harmless. */
#pragma once

#include "base/vec.h"
#include "base/writer.h"

#define REPLACEMENT_CHARACTER 0xfffdU

/* Decodes the character at `text` and returns its length, at least 1. A byte that starts no
 * valid sequence gives REPLACEMENT_CHARACTER and length 1. */
size_t utf8_decode(const char *text, size_t length, uint32_t *character);

/* How much of the text's start is UTF-8. */
size_t utf8_valid_length(const char *text, size_t length);

void write_utf8(struct writer *writer, uint32_t character);

/* Of a decimal digit in any script; -1 for another character. */
int digit_value(uint32_t character);

/* Whether a character could steer a terminal or reorder the text around it. */
bool is_control_character(uint32_t character);

/* Writes valid UTF-8 on one line: control characters become \n, \t, \x1b or \u202e. */
void write_printable(struct writer *writer, const char *text);

/* All but letters, digits and "/._-" becomes %XX. So does a second dash, which would end a comment.
 */
void write_url_path(struct writer *writer, const char *path);

/* write_printable() as a string; `text` itself if nothing needs to change. */
const char *text_printable(struct arena *arena, const char *text);

/* Terminal columns of printable text, whatever the locale. */
size_t text_width(const char *text);

/* `text`, cut to `width` columns with an ellipsis if it is wider. */
const char *text_shorten(struct arena *arena, const char *text, size_t width);

/* Printable and shortened. NULL gives "". */
const char *text_on_one_line(struct arena *arena, const char *text, size_t width);

/* A line of a script as an editor shows it: with blanks for tabs, and none at its end. */
const char *text_without_tabs(struct arena *arena, const char *text);

/* Copies of its lines. A newline at the end starts no further one. NULL has none. */
string_vec text_split_lines(struct arena *arena, const char *text);

/* Every line of a log meets dozens of these, and the first byte spares nearly all the call. */
static inline bool text_equal(const char *a, const char *b) {
    return *a == *b && strcmp(a, b) == 0;
}

static inline bool text_starts_with(const char *text, const char *prefix) {
    return !*prefix || (*text == *prefix && strncmp(text, prefix, strlen(prefix)) == 0);
}

bool text_ends_with(const char *text, const char *suffix);

static inline bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* ASCII only, whatever the locale. */
static inline bool is_ascii_letter(char character) {
    return (unsigned)((character | 0x20) - 'a') < 26;
}

static inline bool is_letter_or_digit(char character) {
    return is_ascii_letter(character) || is_digit(character);
}

/* Of the letters, digits and underscores that `text` starts with. */
size_t identifier_length(const char *text);

/* Whether it is one of `words`, which stand between single spaces. */
bool text_is_among(const char *word, const char *words);

/* For qsort() on an array of strings. */
int compare_texts(const void *left, const void *right);

/* "s" unless `count` is 1. */
static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* Copies of what lies around each of the `separators`: at least one, and perhaps empty. */
string_vec split_text(struct arena *arena, const char *text, const char *separators);

const char *join_texts(struct arena *arena, string_vec texts, const char *separator);

/* "a, b or c" */
const char *join_choices(struct arena *arena, string_vec texts);

/* The first that equals `text`, or NO_INDEX. */
uint32_t index_of_text(string_vec texts, const char *text);

/* "; did you mean a, b or c?" with the nearest few of `names`, or "" if none is near. */
const char *suggest_names(struct arena *arena, const char *wanted, const char *const *names,
                          size_t count);

/* Quoted where a shell, or a script's comment, would not take it as one word. */
const char *shell_word(struct arena *arena, const char *text);
