#include "base/text.h"

size_t utf8_decode(const char *text, size_t length, uint32_t *character) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *character = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    *character = REPLACEMENT_CHARACTER;
    size_t size = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4 || size > length)
        return 1;
    uint32_t value = bytes[0] & (0x7fU >> size);
    for (size_t at = 1; at < size; at++) {
        if ((bytes[at] & 0xc0) != 0x80)
            return 1;
        value = value << 6 | (bytes[at] & 0x3fU);
    }
    if (value < smallest[size] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 1;
    *character = value;
    return size;
}

void write_utf8(struct writer *writer, uint32_t character) {
    static const unsigned char lead[] = {0, 0xc0, 0xe0, 0xf0};
    int trailing = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    write_char(writer, (char)(lead[trailing] | character >> 6 * trailing));
    while (trailing--)
        write_char(writer, (char)(0x80 | (character >> 6 * trailing & 0x3f)));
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

static size_t character_width(uint32_t character) {
    static const struct {
        uint32_t first, last, width;
    } ranges[] = {
        {0x300, 0x36f, 0},   {0x1100, 0x115f, 2}, {0x200b, 0x200f, 0},   {0x2e80, 0xa4cf, 2},
        {0xac00, 0xd7a3, 2}, {0xf900, 0xfaff, 2}, {0xfe00, 0xfe0f, 0},   {0xfe30, 0xfe6f, 2},
        {0xff00, 0xff60, 2}, {0xffe0, 0xffe6, 2}, {0x1f300, 0x1faff, 2}, {0x20000, 0x3fffd, 2},
    };
    for (size_t at = 0; at < COUNT_OF(ranges) && character >= ranges[at].first; at++)
        if (character <= ranges[at].last)
            return ranges[at].width;
    return 1;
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
        width += character_width(character);
    }
}

const char *text_shorten(struct arena *arena, const char *text, size_t width) {
    size_t used = 0, fitting = 0;
    for (size_t at = 0; text[at];) {
        uint32_t character;
        at += utf8_decode(text + at, 4, &character);
        used += character_width(character);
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

const char *text_on_one_line(struct arena *arena, const char *text, size_t width) {
    return text_shorten(arena, text_printable(arena, text ? text : ""), width);
}

int compare_texts(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}
