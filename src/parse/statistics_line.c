#include "parse/statistics_line.h"

#include <math.h>

#include "base/text.h"

#define ARABIC_DECIMAL_SEPARATOR 0x66bU

void statistics_line_clear(struct statistics_line *line) {
    line->parts = (struct statistics_parts){0};
    line->names.count = line->values.count = line->pieces.count = line->timers.count = 0;
}

void statistics_line_name(struct statistics_line *line, struct excerpt name) {
    VEC_PUSH(line->arena, line->names,
             (struct value_name){name, line->parts.outer_name, line->parts.last_word});
}

void statistics_line_group(struct statistics_line *line, struct excerpt group) {
    line->parts.group = group;
    line->parts.group_count++;
}

void statistics_line_value(struct statistics_line *line, struct excerpt digits,
                           struct excerpt unit) {
    VEC_PUSH(line->arena, line->values, (struct printed_value){digits, unit});
}

void statistics_line_shared_unit(struct statistics_line *line, struct excerpt unit) {
    for (uint32_t at = line->values.count; at-- > 0 && !line->values.items[at].unit.length;)
        line->values.items[at].unit = unit;
}

void statistics_line_piece(struct statistics_line *line, struct excerpt piece) {
    VEC_PUSH(line->arena, line->pieces, piece);
}

void statistics_line_timer(struct statistics_line *line, struct printed_timer timer) {
    VEC_PUSH(line->arena, line->timers, timer);
}

void statistics_line_row(struct statistics_line *line, enum table_line_kind kind,
                         struct excerpt rank, struct excerpt name, struct excerpt amount) {
    line->parts.kind = kind;
    line->parts.rank = rank;
    line->parts.name = name;
    line->parts.amount = amount;
}

double printed_number(struct excerpt digits) {
    double mantissa = 0, places = 0;
    bool has_point = false;
    size_t at = 0;
    while (at < digits.length && digits.text[at] != 'E') {
        uint32_t character = (unsigned char)digits.text[at];
        at += character < 0x80 ? 1 : utf8_decode(digits.text + at, digits.length - at, &character);
        int digit = digit_value(character);
        if (digit >= 0) {
            mantissa = mantissa * 10 + digit;
            places += has_point;
        } else if (character == '.' || character == ',' || character == ARABIC_DECIMAL_SEPARATOR) {
            has_point = true;
            places = 0;
        }
    }
    if (at < digits.length) {
        bool is_small = digits.text[at + 1] == '-';
        double exponent = 0;
        for (at += 1 + is_small; at < digits.length; at++)
            exponent = exponent * 10 + (digits.text[at] - '0');
        places += is_small ? exponent : -exponent;
    }
    double scale = places == 0 ? 1 : places == 3 ? 1000 : pow(10, fabs(places));
    double value = places >= 0 ? mantissa / scale : mantissa * scale;
    return digits.length && digits.text[0] != '-' && value < 0x1p63 ? value : UNKNOWN_AMOUNT;
}

int64_t printed_integer(struct excerpt digits) {
    return (int64_t)printed_number(digits);
}
