/* JSON is read a line at a time, which keeps line numbers and needs no complete document. */
#include <jansson.h>

#include "input/unwrap.h"

/* Past the closing quote of the string that opens at `at`, or NULL. */
static const char *skip_string(const char *at) {
    for (at++; *(at += strcspn(at, "\"\\")) == '\\' && at[1];)
        at += 2;
    return *at == '"' ? at + 1 : NULL;
}

/* Past punctuation, numbers, true, false and null. */
static const char *skip_structure(const char *at) {
    return at + strspn(at, " \t{}[],:0123456789+-.Eaeflnrstu");
}

static bool is_json(const char *text) {
    while (text && *(text = skip_structure(text)) == '"')
        text = skip_string(text);
    return text && !*text;
}

/* Where the line's JSON begins, or NULL. A paste may be quoted in a mail or come from a diff, and
 * a whole record may have any prefix. */
static const char *find_json(const struct piece *piece) {
    const char *text = piece->text + strspn(piece->text, " \t>+");
    if (*text && strchr("\"{}[]", *text) && is_json(text))
        return text;
    if (!*text || piece->text[piece->length - 1] != '}')
        return NULL;
    text = strstr(text, "{\"");
    bool quoted_by_dump = text && piece->anchor.kind && piece->text + piece->anchor.offset < text;
    return text && !quoted_by_dump && is_json(text) ? text : NULL;
}

static bool has_newline(struct span string) {
    for (size_t at = 0; at < string.length; at++)
        if (string.text[at] == '\\' && string.text[++at] == 'n')
            return true;
    return false;
}

static void end_line(struct quoted *quoted) {
    struct writer *text = quoted->text;
    if (text->length && text->buffer[text->length - 1] != '\n')
        write_char(text, '\n');
}

static void write_decoded(struct writer *out, struct span string) {
    writer_make_room(out, string.length); /* nothing may fail while jansson holds memory */
    json_t *value =
        json_loadb(string.text - 1, string.length + 2, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    if (value)
        write_bytes(out, json_string_value(value), json_string_length(value));
    else /* such as a raw tab, which JSON forbids */
        write_bytes(out, string.text, string.length);
    json_decref(value);
}

/* Output is a string with an anchor, and every other under the same key. Until there is one, a
 * string that ends a line is the best guess. `key` is empty for an element of an array. */
static void take_value(struct quoted *quoted, struct span key, struct span string) {
    bool anchored = find_anchor(string.text, string.length).kind != ANCHOR_NONE;
    bool ends_line = string.length >= 2 && text_starts_with(string.text + string.length - 2, "\\n");
    if (anchored || (ends_line && !quoted->active)) {
        snprintf(quoted->output_key, sizeof quoted->output_key, "%.*s", (int)key.length, key.text);
        bool has_lines = has_newline(string);
        if (!quoted->active || has_lines || key.length)
            quoted->strings_end_lines = !has_lines;
        quoted->active = true;
    } else if (!quoted->active || !span_is(key, quoted->output_key)) {
        return;
    }
    write_decoded(quoted->text, string);
    if (quoted->strings_end_lines)
        write_char(quoted->text, '\n');
}

static void take_strings(struct quoted *quoted, const char *at) {
    struct span key = {"", 0};
    while ((at = strchr(at, '"'))) {
        const char *end = skip_string(at);
        struct span string = {at + 1, (size_t)(end - at) - 2};
        at = skip_indent(end);
        if (*at != ':') {
            take_value(quoted, key, string);
        } else if (quoted->active && (span_is(string, "source") || span_is(string, "cell_type"))) {
            /* A cell's text does not run on into the next, whereas one output may continue another.
             */
            end_line(quoted);
            write_text(quoted->text, "```\n");
        }
        key = *at == ':' && *skip_indent(at + 1) == '"' ? string : (struct span){"", 0};
    }
}

bool quoted_take(struct quoted *quoted, const struct piece *piece) {
    const char *json = find_json(piece);
    if (!json)
        return false;
    struct writer *text = quoted->text;
    if (quoted->start) {
        text->length -= quoted->start;
        memmove(text->buffer, text->buffer + quoted->start, text->length);
        quoted->searched -= quoted->start;
        quoted->start = 0;
    }
    if (!text->length)
        quoted->first_number = piece->number;
    quoted->number = piece->number;
    take_strings(quoted, json);
    if (text->length > MAX_LINE_LENGTH)
        end_line(quoted);
    return quoted->active;
}

void quoted_finish(struct quoted *quoted) {
    if (quoted->start < quoted->text->length)
        end_line(quoted);
    quoted->active = false;
}

bool quoted_next(struct quoted *quoted, struct piece *piece) {
    const struct writer *text = quoted->text;
    char *end = memchr(text->buffer + quoted->searched, '\n', text->length - quoted->searched);
    if (!end) {
        quoted->searched = text->length;
        return false;
    }
    *piece = (struct piece){.text = text->buffer + quoted->start, .number = quoted->first_number};
    piece_end_at(piece, end);
    quoted->searched = quoted->start += piece->length + 1;
    quoted->first_number = quoted->number;
    return true;
}
