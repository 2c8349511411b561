/* The width of an encoded frame, from its specification and its columns' distinct values. */
#include "systemds/size_rules.h"

#define BLANKS " \t\r\n\"'"

/* What follows `key:` in [text, end), or NULL. SystemDS's JSON needs no quotes. */
static const char *after_key(const char *text, const char *end, const char *key) {
    for (const char *at = strstr(text, key); at && at < end; at = strstr(at + 1, key)) {
        const char *colon = at + strlen(key) + strspn(at + strlen(key), BLANKS);
        if (*colon == ':' && (at == text || !is_letter_or_digit(at[-1])))
            return colon + 1 + strspn(colon + 1, BLANKS);
    }
    return NULL;
}

/* A column, by number or by name. */
struct entry {
    const char *text;
    size_t length;
};

static struct entry entry_at(const char *text) {
    text += strspn(text, BLANKS ",[");
    size_t length = strcspn(text, ",]}");
    while (length && strchr(BLANKS, text[length - 1]))
        length--;
    return (struct entry){text, length};
}

static bool is_same_entry(struct entry a, struct entry b) {
    return a.length == b.length && !strncmp(a.text, b.text, a.length);
}

static struct entry next_entry(struct entry entry) {
    return entry_at(entry.text + entry.length);
}

static struct entry first_entry(const char *spec, const char *key) {
    const char *list = after_key(spec, spec + strlen(spec), key);
    return entry_at(list ? list : "");
}

static double number_after(const char *text, const char *end, const char *key) {
    double number = 0;
    const char *digits = after_key(text, end, key);
    return digits && parse_decimal(digits, &number) ? number : 0;
}

/* Into how many bins or hash buckets the column goes; 0 for neither. */
static double buckets_of(const char *spec, struct entry column) {
    const char *end = spec + strlen(spec), *bins = after_key(spec, end, "bin");
    for (struct entry entry = first_entry(spec, "hash"); entry.length; entry = next_entry(entry))
        if (is_same_entry(entry, column))
            return number_after(spec, end, "K");
    while (bins && *(bins += strcspn(bins, "{]")) == '{') {
        const char *close = bins + strcspn(bins, "}"), *id = after_key(bins, close, "id");
        id = id ? id : after_key(bins, close, "name");
        if (id && is_same_entry(entry_at(id), column))
            return number_after(bins, close, "numbins");
        bins = close;
    }
    return 0;
}

/* A column that goes by its name may be any whose distinct values are known. */
static struct range distinct_values(const struct value *frame, struct entry column) {
    int64_t id;
    if (parse_integer(column.text, column.length, &id) || frame->class_count == EVERY_COLUMN) {
        double count = classes_of_column(frame, is_digit(*column.text) ? (double)id - 1 : 0);
        return count ? exactly(fmin(count, frame->rows.high)) : ANY_EXTENT;
    }
    struct range any = {INFINITY, 0, 0};
    double known = 0;
    for (uint32_t at = 0; frame->classes && at < frame->class_count; at++) {
        double count = frame->classes[at];
        known += count > 0;
        any = (struct range){count ? fmin(any.low, count) : any.low, any.likely + count,
                             fmax(any.high, count)};
    }
    return known ? (struct range){any.low, any.likely / known, any.high} : ANY_EXTENT;
}

struct range encoded_width(const struct value *frame, const char *spec) {
    struct range width = frame->cols;
    if (!spec || strstr(spec, "embedding") || strstr(spec, "bag_of_words"))
        return (struct range){width.low, width.likely, INFINITY};
    for (struct entry column = first_entry(spec, "dummycode"); column.length;
         column = next_entry(column)) {
        double buckets = buckets_of(spec, column);
        width = range_add(width, buckets > 0 ? exactly(buckets) : distinct_values(frame, column));
        width = range_add(width, exactly(-1));
    }
    return width;
}

struct range encoded_codes(const struct value *frame, const char *spec) {
    static const char *const keys[] = {"recode", "dummycode"};
    struct range most = spec ? exactly(number_after(spec, spec + strlen(spec), "numbins"))
                             : (struct range){0, 1, INFINITY};
    for (size_t key = 0; spec && key < COUNT_OF(keys); key++)
        for (struct entry column = first_entry(spec, keys[key]); column.length;
             column = next_entry(column))
            most = range_max(most, buckets_of(spec, column) > 0 ? exactly(1)
                                                                : distinct_values(frame, column));
    return most;
}
