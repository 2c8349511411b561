/* A streaming JSON writer that owns commas, indentation and escaping.
 * `key` is NULL inside an array and for the outermost value. */
#pragma once

#include "base/vec.h"
#include "base/writer.h"

enum { JSON_MAX_DEPTH = 32 };

/* Set `out` in a zeroed one to start. Deep structures are written as flat lists with indices. */
struct json {
    struct writer *out;
    unsigned depth;
    unsigned inline_from; /* the depth from which values share a line; 0 for none */
    bool has_value;
    char closers[JSON_MAX_DEPTH];
};

/* Opens the outermost object and writes "schema". */
void json_open_document(struct json *json);

void json_open_object(struct json *json, const char *key);
void json_open_array(struct json *json, const char *key);

/* An object or array that stays on one line, with all it holds. */
void json_open_row(struct json *json, const char *key);
void json_open_list(struct json *json, const char *key);

void json_close(struct json *json);

/* An array with a row, or an object, for each item; the body puts its fields and does not leave. */
#define JSON_ROWS(json, key, item, vec) JSON_EACH_(json, key, item, vec, json_open_row)
#define JSON_OBJECTS(json, key, item, vec) JSON_EACH_(json, key, item, vec, json_open_object)
#define JSON_EACH_(json, key, item, vec, open)                                                     \
    JSON_INSIDE_(json, key, json_open_array, item##_array)                                         \
    VEC_EACH (item, vec)                                                                           \
    JSON_INSIDE_(json, NULL, open, item##_item)
#define JSON_INSIDE_(json, key, open, is_open)                                                     \
    for (bool(is_open) = (open(json, key), true); is_open; json_close(json), (is_open) = false)

/* NULL gives null. Invalid UTF-8 is replaced, and "<" is escaped so that a page can embed it. */
void json_put_string(struct json *json, const char *key, const char *value);

/* The same, with null for "" too. */
void json_put_nonempty(struct json *json, const char *key, const char *value);

void json_put_bool(struct json *json, const char *key, bool value);
void json_put_null(struct json *json, const char *key);
void json_put_integer(struct json *json, const char *key, int64_t value);

/* Up to 15 significant digits; null if it is not finite. */
void json_put_number(struct json *json, const char *key, double value);

/* null if negative, which is how the IR says "unknown". */
void json_put_count(struct json *json, const char *key, int64_t value);
void json_put_amount(struct json *json, const char *key, double value);

/* null for 0, which is no line of a dump or a script. */
void json_put_line(struct json *json, const char *key, uint32_t line);

/* null for NO_INDEX. */
void json_put_index(struct json *json, const char *key, uint32_t index);

/* For data that has to stay small: these write nothing for false, 0, NO_INDEX, NULL and "". */
void json_add_flag(struct json *json, const char *key, bool value);
void json_add_number(struct json *json, const char *key, double value);
void json_add_index(struct json *json, const char *key, uint32_t index);
void json_add_text(struct json *json, const char *key, const char *value);

/* Lists on one line. */
void json_put_strings(struct json *json, const char *key, string_vec values);
void json_put_numbers(struct json *json, const char *key, const double *values, size_t count);
#define JSON_NUMBERS(json, key, ...)                                                               \
    json_put_numbers(json, key, (double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))
