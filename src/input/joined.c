#include <strings.h>

#include "input/unwrap.h"

#define HEX_DIGITS DECIMAL_DIGITS "abcdefABCDEF"

/* The length of the tag at `text`, or 0. An operator such as "< a" or "<=" is none. */
static size_t tag_length(const char *text) {
    if (text[0] != '<' || !is_ascii_letter(text[1 + (text[1] == '/')]))
        return 0;
    size_t length = 1 + strcspn(text + 1, "<>");
    return text[length] == '>' ? length + 1 : 0;
}

static bool is_tag(const char *text, const char *name) {
    size_t length = strlen(name);
    return text[0] == '<' && strncasecmp(text + 1, name, length) == 0 &&
           strchr(" />", text[1 + length]) && tag_length(text);
}

/* Web pages of logs use <pre>, and JUnit reports <system-out>. */
static bool opens_pre(const char *text) {
    return (is_tag(text, "pre") || is_tag(text, "system-out")) &&
           !text_starts_with(text + tag_length(text), "<![CDATA[");
}

static size_t joint_length(const char *text, enum joint joint) {
    if (*text != (char)joint)
        return 0;
    if (joint == JOINT_BREAK_TAG)
        return is_tag(text, "br") ? tag_length(text) : 0;
    const char *after = past_any(text, WORD_LIST("\\n", "#012", "\r"));
    return after ? (size_t)(after - text) : 0;
}

/* A joint counts only where SystemDS would have begun or ended a line. */
static enum joint find_joint(const struct joined *joined, const struct piece *piece) {
    bool anchored = piece->anchor.kind != ANCHOR_NONE;
    bool literal = holds_literals(piece->anchor.kind);
    const char *anchor = piece->text + piece->anchor.offset;
    for (const char *at = piece->text; *(at += strcspn(at, "<\\#\r")); at++) {
        enum joint joint = (enum joint) * at;
        size_t length = joint_length(at, joint);
        if (length && anchor_at(skip_indent(at + length)))
            return joint;
        if (length && joint == JOINT_BREAK_TAG &&
            (!at[length] || joined->joint == joint || (anchored && !literal)))
            return joint;
        if ((!anchored || at < anchor) && opens_pre(at))
            return JOINT_BREAK_TAG;
    }
    return JOINT_NONE;
}

bool joined_take(struct joined *joined, const struct piece *piece) {
    joined->joint = joined->in_pre ? JOINT_BREAK_TAG : find_joint(joined, piece);
    joined->rest = joined->joint ? piece->text : NULL;
    joined->number = piece->number;
    return joined->rest != NULL;
}

/* Where unescaping reads and writes. Nothing grows, so one buffer serves both. */
struct cursor {
    char *from, *to;
};

/* Puts the character in place of the next `length` bytes. Always true. */
static bool replace(struct cursor *cursor, size_t length, unsigned long character) {
    char bytes[8];
    struct writer encoded = {.buffer = bytes, .capacity = sizeof bytes};
    bool valid = character && character != '\n' && character <= 0x10ffff &&
                 (character < 0xd800 || character > 0xdfff);
    write_utf8(&encoded, valid ? (uint32_t)character : ' ');
    cursor->to = mempcpy(cursor->to, bytes, encoded.length);
    cursor->from += length;
    return true;
}

static bool unescape_entity(struct cursor *cursor) {
    static const struct {
        const char *name;
        unsigned character;
    } entities[] = {
        {"&lt;", '<'},   {"&gt;", '>'},   {"&amp;", '&'},     {"&quot;", '"'},  {"&apos;", '\''},
        {"&nbsp;", ' '}, {"&deg;", 0xb0}, {"&middot;", 0xb7}, {"&para;", 0xb6},
    };
    if (cursor->from[1] == '#') {
        bool hexadecimal = (cursor->from[2] | 0x20) == 'x';
        char *digits = cursor->from + 2 + hexadecimal;
        char *end = digits + strspn(digits, hexadecimal ? HEX_DIGITS : DECIMAL_DIGITS);
        return end > digits && *end == ';' &&
               replace(cursor, (size_t)(end + 1 - cursor->from),
                       strtoul(digits, NULL, hexadecimal ? 16 : 10));
    }
    for (size_t at = 0; at < COUNT_OF(entities); at++)
        if (text_starts_with(cursor->from, entities[at].name))
            return replace(cursor, strlen(entities[at].name), entities[at].character);
    return false;
}

void unescape_entities(char *text) {
    struct cursor cursor = {text, text};
    while (*cursor.from)
        if (*cursor.from != '&' || !unescape_entity(&cursor))
            *cursor.to++ = *cursor.from++;
    *cursor.to = '\0';
}

static bool unescape_html(struct joined *joined, struct cursor *cursor) {
    if (*cursor->from == '&')
        return unescape_entity(cursor);
    size_t length = tag_length(cursor->from);
    if (is_tag(cursor->from, "/pre") || is_tag(cursor->from, "/system-out"))
        joined->in_pre = false;
    else if (opens_pre(cursor->from))
        joined->in_pre = true;
    cursor->from += length;
    return length > 0;
}

/* The byte that "\xHH" at `text` stands for, or 0. */
static unsigned long escaped_byte(const char *text) {
    if (text[0] != '\\' || text[1] != 'x' || !text[2])
        return 0;
    char digits[] = {text[2], text[3], '\0'};
    return strspn(digits, HEX_DIGITS) == 2 ? strtoul(digits, NULL, 16) : 0;
}

/* As Python prints a string, or bytes: those of "°" and "·" come as \xc2\xb0 and \xc2\xb7. */
static bool unescape_backslash(struct cursor *cursor) {
    static const char letters[] = "tr\\'\"", meanings[] = "\t\r\\'\"";
    if (strchr("'\"", cursor->from[0]) && !cursor->from[1]) { /* the string's closing quote */
        cursor->from++;
        return true;
    }
    if (cursor->from[0] != '\\' || !cursor->from[1])
        return false;
    unsigned long byte = escaped_byte(cursor->from);
    const char *letter = strchr(letters, cursor->from[1]);
    if (byte == 0xc2 && escaped_byte(cursor->from + 4) >= 0x80)
        return replace(cursor, 8, escaped_byte(cursor->from + 4));
    if (byte)
        return replace(cursor, 4, byte);
    return letter && replace(cursor, 2, (unsigned char)meanings[letter - letters]);
}

static bool unescape(struct joined *joined, struct cursor *cursor) {
    if (joined->joint == JOINT_BREAK_TAG)
        return unescape_html(joined, cursor);
    if (joined->joint == JOINT_BACKSLASH)
        return unescape_backslash(cursor);
    return joined->joint == JOINT_OCTAL && text_starts_with(cursor->from, "#011") &&
           replace(cursor, strlen("#011"), '\t');
}

void joined_next(struct joined *joined, struct piece *piece) {
    *piece = (struct piece){.text = joined->rest, .number = joined->number};
    struct cursor cursor = {joined->rest, joined->rest};
    size_t joint = 0;
    while (*cursor.from && !(joint = joint_length(cursor.from, joined->joint)))
        if (!unescape(joined, &cursor))
            *cursor.to++ = *cursor.from++;
    joined->rest = cursor.from[joint] ? cursor.from + joint : NULL;
    piece_end_at(piece, cursor.to);
}
