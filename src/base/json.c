#include "base/base.h"

enum { SCHEMA_VERSION = 1 };

static void write_string(struct writer *out, const char *text) {
    write_char(out, '"');
    for (;;) {
        size_t plain = 0;
        while ((unsigned char)(text[plain] - ' ') < 0x5f && text[plain] != '"' &&
               text[plain] != '\\' && text[plain] != '<')
            plain++;
        write_bytes(out, text, plain);
        text += plain;
        if (!*text)
            break;
        uint32_t character;
        text += utf8_decode(text, 4, &character);
        if (character == '"' || character == '\\')
            write_format(out, "\\%c", (char)character);
        else if (character == '\n')
            write_text(out, "\\n");
        else if (character == '<' || is_control_character(character))
            write_format(out, "\\u%04x", character);
        else
            write_utf8(out, character);
    }
    write_char(out, '"');
}

static void break_line(struct json *json) {
    write_char(json->out, '\n');
    write_repeated(json->out, ' ', json->depth * 2);
}

static void begin_value(struct json *json, const char *key) {
    if (json->has_value)
        write_text(json->out, json->inline_from ? ", " : ",");
    if (json->depth && !json->inline_from)
        break_line(json);
    json->has_value = true;
    if (key) {
        write_string(json->out, key);
        write_text(json->out, ": ");
    }
}

static void open_container(struct json *json, const char *key, const char *brackets,
                           bool one_line) {
    if (json->depth == JSON_MAX_DEPTH)
        arena_fail(json->out->arena, FAILURE_OUTPUT, "JSON output nests too deeply");
    begin_value(json, key);
    write_char(json->out, brackets[0]);
    json->closers[json->depth++] = brackets[1];
    json->has_value = false;
    if (one_line && !json->inline_from)
        json->inline_from = json->depth;
}

void json_open_document(struct json *json) {
    json_open_object(json, NULL);
    json_put_integer(json, "schema", SCHEMA_VERSION);
}

void json_open_object(struct json *json, const char *key) {
    open_container(json, key, "{}", false);
}

void json_open_array(struct json *json, const char *key) {
    open_container(json, key, "[]", false);
}

void json_open_row(struct json *json, const char *key) {
    open_container(json, key, "{}", true);
}

void json_open_list(struct json *json, const char *key) {
    open_container(json, key, "[]", true);
}

void json_close(struct json *json) {
    json->depth--;
    if (json->has_value && !json->inline_from)
        break_line(json);
    if (json->inline_from > json->depth)
        json->inline_from = 0;
    write_char(json->out, json->closers[json->depth]);
    json->has_value = json->depth > 0;
    if (!json->depth)
        write_char(json->out, '\n');
}

void json_put_null(struct json *json, const char *key) {
    json_put_string(json, key, NULL);
}

void json_put_string(struct json *json, const char *key, const char *value) {
    begin_value(json, key);
    if (value)
        write_string(json->out, value);
    else
        write_text(json->out, "null");
}

void json_put_bool(struct json *json, const char *key, bool value) {
    begin_value(json, key);
    write_text(json->out, value ? "true" : "false");
}

void json_put_integer(struct json *json, const char *key, int64_t value) {
    begin_value(json, key);
    write_integer(json->out, value);
}

void json_put_number(struct json *json, const char *key, double value) {
    if (!isfinite(value)) {
        json_put_null(json, key);
    } else if (fabs(value) < 0x1p53 && value == floor(value)) {
        json_put_integer(json, key, (int64_t)value);
    } else {
        char text[48];
        snprintf(text, sizeof text, "%.15g", value);
        begin_value(json, key);
        /* A program that links the library may have a locale with another decimal mark. */
        size_t before = strspn(text, "0123456789e+-");
        write_bytes(json->out, text, before);
        if (text[before])
            write_format(json->out, ".%s", text + before + strcspn(text + before, "0123456789"));
    }
}

void json_put_count(struct json *json, const char *key, int64_t value) {
    if (value < 0)
        json_put_null(json, key);
    else
        json_put_integer(json, key, value);
}

void json_put_amount(struct json *json, const char *key, double value) {
    json_put_number(json, key, value < 0 ? NAN : value);
}

void json_put_index(struct json *json, const char *key, uint32_t index) {
    json_put_count(json, key, index == NO_INDEX ? -1 : (int64_t)index);
}

void json_put_line(struct json *json, const char *key, uint32_t line) {
    json_put_index(json, key, line ? line : NO_INDEX);
}

void json_put_nonempty(struct json *json, const char *key, const char *value) {
    json_put_string(json, key, value && *value ? value : NULL);
}

void json_add_flag(struct json *json, const char *key, bool value) {
    if (value)
        json_put_bool(json, key, true);
}

void json_add_number(struct json *json, const char *key, double value) {
    if (value != 0)
        json_put_number(json, key, value);
}

void json_add_index(struct json *json, const char *key, uint32_t index) {
    if (index != NO_INDEX)
        json_put_integer(json, key, index);
}

void json_add_text(struct json *json, const char *key, const char *value) {
    if (value && *value)
        json_put_string(json, key, value);
}

void json_put_strings(struct json *json, const char *key, string_vec values) {
    json_open_list(json, key);
    VEC_EACH (value, values)
        json_put_string(json, NULL, *value);
    json_close(json);
}

void json_put_numbers(struct json *json, const char *key, const double *values, size_t count) {
    json_open_list(json, key);
    for (size_t at = 0; at < count; at++)
        json_put_number(json, NULL, values[at]);
    json_close(json);
}
