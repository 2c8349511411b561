#include "base/base.h"

#include <utf8proc.h>

size_t utf8_decode(const char *text, size_t length, uint32_t *character) {
    utf8proc_int32_t decoded;
    utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, &decoded);
    *character = size > 0 ? (uint32_t)decoded : REPLACEMENT_CHARACTER;
    return size > 0 ? (size_t)size : 1;
}

size_t utf8_valid_length(const char *text, size_t length) {
    size_t at = 0;
    while (at < length) {
        uint64_t word = 0x80;
        uint32_t character;
        if (length - at >= sizeof word)
            memcpy(&word, text + at, sizeof word);
        size_t size = !(word & 0x8080808080808080U) ? sizeof word : (signed char)text[at] >= 0;
        if (!size && (size = utf8_decode(text + at, length - at, &character)) == 1)
            break;
        at += size;
    }
    return at;
}

void write_utf8(struct writer *writer, uint32_t character) {
    utf8proc_uint8_t bytes[4];
    size_t size = (size_t)utf8proc_encode_char((utf8proc_int32_t)character, bytes);
    for (size_t at = 0; at < size; at++)
        write_char(writer, (char)bytes[at]);
}

/* Unicode keeps each script's digits together, from zero to nine. */
int digit_value(uint32_t character) {
    if (character < 0x80)
        return is_digit((char)character) ? (int)character - '0' : -1;
    int below = 0;
    while (utf8proc_category((utf8proc_int32_t)character - below) == UTF8PROC_CATEGORY_ND)
        below++;
    return (below - 1) % 10;
}

bool is_control_character(uint32_t character) {
    return character < 0x20 || (character >= 0x7f && character < 0xa0) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069) || character == 0xfffe ||
           character == 0xffff;
}

static size_t plain_ascii_length(const char *text) {
    size_t length = 0;
    while ((unsigned char)(text[length] - ' ') < 0x5f)
        length++;
    return length;
}

void write_printable(struct writer *writer, const char *text) {
    for (;;) {
        size_t plain = plain_ascii_length(text);
        write_bytes(writer, text, plain);
        text += plain;
        if (!*text)
            return;
        uint32_t character;
        text += utf8_decode(text, 4, &character); /* stops at the NUL, which continues nothing */
        if (!is_control_character(character))
            write_utf8(writer, character);
        else if (character == '\n' || character == '\t' || character == '\r')
            write_text(writer, character == '\n' ? "\\n" : character == '\t' ? "\\t" : "\\r");
        else
            write_format(writer, character < 0x100 ? "\\x%02x" : "\\u%04x", character);
    }
}

const char *text_printable(struct arena *arena, const char *text) {
    for (const char *at = text; *(at += plain_ascii_length(at));) {
        uint32_t character;
        size_t size = utf8_decode(at, 4, &character);
        if (size == 1 || is_control_character(character)) {
            struct writer *writer = writer_to_memory(arena);
            write_printable(writer, text);
            return writer_text(writer);
        }
        at += size;
    }
    return text;
}

size_t text_width(const char *text) {
    size_t width = 0;
    for (;;) {
        size_t plain = plain_ascii_length(text);
        width += plain;
        text += plain;
        if (!*text)
            return width;
        uint32_t character;
        text += utf8_decode(text, 4, &character);
        width += (size_t)utf8proc_charwidth((utf8proc_int32_t)character);
    }
}

const char *text_shorten(struct arena *arena, const char *text, size_t width) {
    size_t used = 0, fitting = 0;
    for (size_t at = 0; text[at];) {
        uint32_t character;
        at += utf8_decode(text + at, 4, &character);
        used += (size_t)utf8proc_charwidth((utf8proc_int32_t)character);
        if (used > width)
            return arena_format(arena, "%.*s…", (int)fitting, text);
        if (used < width)
            fitting = at;
    }
    return text;
}

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && text_equal(text + length - suffix_length, suffix);
}

const char *text_without_tabs(struct arena *arena, const char *text) {
    enum { TAB_WIDTH = 4 };
    struct writer *out = writer_to_memory(arena);
    for (; *text; text++)
        if (*text == '\t')
            write_repeated(out, ' ', TAB_WIDTH - out->length % TAB_WIDTH);
        else
            write_char(out, *text);
    while (out->length && out->buffer[out->length - 1] == ' ')
        out->length--;
    return writer_text(out);
}

const char *text_on_one_line(struct arena *arena, const char *text, size_t width) {
    return text_shorten(arena, text_printable(arena, text ? text : ""), width);
}

string_vec text_split_lines(struct arena *arena, const char *text) {
    string_vec lines = {0};
    for (size_t length; text && *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        VEC_PUSH(arena, lines, arena_copy(arena, text, length));
    }
    return lines;
}

size_t identifier_length(const char *text) {
    return strspn(text, CAPITAL_LETTERS "abcdefghijklmnopqrstuvwxyz_" DECIMAL_DIGITS);
}

bool text_is_among(const char *word, const char *words) {
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (length == strlen(word) && !strncmp(words, word, length))
            return true;
    }
    return false;
}

int compare_texts(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void write_url_path(struct writer *writer, const char *path) {
    for (const char *at = path; *at; at++) {
        bool repeats_dash = at > path && at[-1] == '-' && *at == '-';
        if (is_letter_or_digit(*at) || (strchr("/._-", *at) && !repeats_dash))
            write_char(writer, *at);
        else
            write_format(writer, "%%%02X", (unsigned char)*at);
    }
}

string_vec split_text(struct arena *arena, const char *text, const char *separators) {
    string_vec pieces = {0};
    for (char *rest = arena_copy_text(arena, text); rest;)
        VEC_PUSH(arena, pieces, strsep(&rest, separators));
    return pieces;
}

const char *join_texts(struct arena *arena, string_vec texts, const char *separator) {
    struct writer *out = writer_to_memory(arena);
    VEC_EACH (text, texts)
        write_format(out, "%s%s", text == texts.items ? "" : separator, *text);
    return writer_text(out);
}

const char *join_choices(struct arena *arena, string_vec texts) {
    if (texts.count < 2)
        return join_texts(arena, texts, "");
    const char *last = texts.items[--texts.count];
    return arena_format(arena, "%s or %s", join_texts(arena, texts, ", "), last);
}

uint32_t index_of_text(string_vec texts, const char *text) {
    VEC_EACH (own, texts)
        if (text_equal(*own, text))
            return VEC_INDEX(texts, own);
    return NO_INDEX;
}

const char *shell_word(struct arena *arena, const char *text) {
    const char *at = text;
    while (*at && (is_letter_or_digit(*at) || strchr("_-./:=,+@", *at)))
        at++;
    return *at ? arena_format(arena, "'%s'",
                              join_texts(arena, split_text(arena, text, "'"), "'\"'\"'"))
               : text;
}
