#include "base/base.h"

#include <locale.h>

static const struct quantity unknown = {"?"};

static char *put_digits(char *out, uint64_t value, unsigned at_least, bool grouped) {
    char reversed[32];
    unsigned length = 0;
    for (unsigned digits = 0; value || digits < at_least; digits++, value /= 10) {
        if (grouped && digits && digits % 3 == 0)
            reversed[length++] = ',';
        reversed[length++] = (char)('0' + value % 10);
    }
    while (length)
        *out++ = reversed[--length];
    *out = '\0';
    return out;
}

struct quantity format_count(int64_t count) {
    struct quantity result = unknown;
    if (count >= 0)
        put_digits(result.text, (uint64_t)count, 1, true);
    return result;
}

struct quantity format_counted(int64_t count, const char *noun) {
    struct quantity result = format_count(count);
    size_t length = strlen(result.text);
    snprintf(result.text + length, sizeof result.text - length, " %s%s", noun,
             plural((uint64_t)count));
    return result;
}

struct quantity format_decimal(double value, unsigned places) {
    struct quantity result = unknown;
    if (!isfinite(value))
        return result;
    uint64_t scale = 1;
    places = places > 9 ? 9 : places;
    for (unsigned place = 0; place < places; place++)
        scale *= 10;
    double scaled = round(fabs(value) * (double)scale);
    if (scaled >= 1e19) {
        snprintf(result.text, sizeof result.text, fabs(value) < 1e30 ? "%.0f" : "%.0e", value);
        return result;
    }
    char *out = result.text;
    if (value < 0 && scaled > 0)
        *out++ = '-';
    out = put_digits(out, (uint64_t)scaled / scale, 1, false);
    if (places) {
        *out++ = '.';
        put_digits(out, (uint64_t)scaled % scale, places, false);
    }
    return result;
}

static struct quantity with_unit(double value, unsigned places, const char *unit) {
    struct quantity result = format_decimal(value, places);
    memcpy(result.text + strlen(result.text), unit, strlen(unit) + 1);
    return result;
}

struct quantity format_bytes(double bytes) {
    static const char *const units[] = {" B", " KB", " MB", " GB", " TB", " PB", " EB"};
    if (!(bytes >= 0))
        return unknown;
    size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= KILOBYTE;
    return with_unit(bytes, unit > 0 && bytes < 9.95, units[unit]);
}

struct quantity format_seconds(double seconds) {
    if (!(seconds >= 0))
        return unknown;
    if (seconds >= 0.0995 || seconds == 0)
        return with_unit(seconds, seconds >= 99.95 ? 0 : seconds >= 9.995 ? 1 : 2, " s");
    if (seconds >= 0.0009995)
        return with_unit(seconds * 1e3, 0, " ms");
    return with_unit(seconds * 1e6, seconds < 1e-6 ? 2 : 0, " µs");
}

struct quantity format_percent(double fraction) {
    if (!(fraction >= 0))
        return unknown;
    if (fraction > 0 && fraction < 0.0005)
        return (struct quantity){"<0.1%"};
    return with_unit(fraction * 100, fraction > 0 && fraction < 0.0095, "%");
}

bool parse_integer(const char *text, size_t length, int64_t *value) {
    bool negative = length && text[0] == '-';
    int64_t magnitude = 0;
    for (size_t at = negative; at < length; at++)
        if (!is_digit(text[at]) || __builtin_mul_overflow(magnitude, 10, &magnitude) ||
            __builtin_add_overflow(magnitude, text[at] - '0', &magnitude))
            return false;
    *value = negative ? -magnitude : magnitude;
    return length > (size_t)negative;
}

const char *parse_decimal(const char *text, double *value) {
    const char *digits = text + (*text == '-' || *text == '+');
    if (!is_digit(digits[*digits == '.']) || (digits[0] == '0' && (digits[1] | 0x20) == 'x'))
        return NULL;
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain)
        return NULL;
    char *end;
    *value = strtod_l(text, &end, plain);
    freelocale(plain);
    return isfinite(*value) ? end : NULL;
}

bool may_be_thousands(const char *text) {
    size_t whole = strspn(text, "0123456789");
    return whole >= 1 && whole <= 3 && *text != '0' && text[whole] == '.' &&
           strspn(text + whole + 1, "0123456789") == 3 && (text[whole + 4] | 0x20) != 'e';
}

bool parse_size(const char *text, double *bytes) {
    static const char prefixes[] = "kmgtp";
    if (!is_digit(*text) || !(text = parse_decimal(text, bytes)))
        return false;
    text += text[0] == ' ' && text[1];
    const char *prefix = *text ? strchr(prefixes, *text | 0x20) : NULL;
    if (prefix) {
        *bytes *= pow(KILOBYTE, (double)(prefix - prefixes + 1));
        text += 1 + !strcasecmp(text + 1, "ib");
    }
    return (!*text || !strcasecmp(text, "b")) && *bytes < 0x1p63;
}
