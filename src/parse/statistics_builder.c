/* Fills the IR of one statistics section: counters, whose values get their names and units, and
 * heavy hitter tables, whose names and timers wrap over several lines. */
#include "parse/statistics_reader.h"

#define ARABIC_DECIMAL_SEPARATOR 0x66bU

enum { MOST_IMPLIED_NAMES = 3, DEFAULT_WRAP_WIDTH = 30, NARROWEST_WRAP = 5 };

double printed_number(struct span digits) {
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
    if (at < digits.length)
        places -= (double)strtol(digits.text + at + 1, NULL, 10);
    double scale = places == 0 ? 1 : places == 3 ? 1000 : pow(10, fabs(places));
    double value = places >= 0 ? mantissa / scale : mantissa * scale;
    return digits.length && digits.text[0] != '-' && value < 0x1p63 ? value : UNKNOWN_AMOUNT;
}

void statistics_share_unit(struct statistics_reader *reader, struct span unit) {
    for (uint32_t at = reader->values.count; at-- > 0 && !reader->values.items[at].unit.length;)
        reader->values.items[at].unit = unit;
}

/* Counters with several values that the label does not name. */
static const struct implied_names {
    const char *label;
    const char *names[MOST_IMPLIED_NAMES];
} implied_names[] = {
    {"Codegen enum plan cache hits", {"hits", "lookups"}},
    {"Codegen op plan cache hits", {"hits", "lookups"}},
    {"CUDA/CuLibraries init time", {"CUDA", "libraries"}},
    {"Max size of live objects", {"size", "objects"}},
    {"ParFor total update in-place", {"variables", "in place", "left indexing"}},
    {"Paramserv model update time", {"local", "global"}},
    {"get calls", {"calls", "per second"}},
    {"put calls", {"calls", "per second"}},
    {"loadFromDisk", {"calls", "time", "size"}},
    {"evict writes", {"calls", "time", "size"}},
    {"reclaim runs", {"runs", "time", "size"}},
};

/* Multiplies `amount` up to seconds or bytes, and tells which it is. */
static enum unit apply_unit(struct span unit, double *amount) {
    static const char prefixes[] = "KMGTPE";
    if (unit.text[0] == '%')
        return UNIT_PERCENT;
    bool is_time = unit.text[0] == 's' || unit.text[0] == 'm';
    const char *prefix = strchr(prefixes, unit.text[0]);
    if (*amount > 0 && unit.text[0] == 'm')
        *amount /= 1000;
    if (*amount > 0 && prefix)
        *amount = round(*amount * pow(KILOBYTE, (double)(prefix - prefixes + 1)));
    return is_time ? UNIT_SECONDS : UNIT_BYTES;
}

/* For a value printed without a unit. */
static enum unit implied_unit(const struct statistic *counter, const struct counter_value *value) {
    bool has_fraction = strpbrk(value->digits, ".,") != NULL;
    if (strchr(counter->title, '%'))
        return UNIT_PERCENT;
    if (counter->topic == TOPIC_OTHER)
        return UNIT_NUMBER;
    if (has_fraction && (strcasestr(counter->title, "time") || strstr(counter->title, "Phases")))
        return UNIT_SECONDS;
    if (strcasestr(counter->title, " bytes") || (value->name && text_equal(value->name, "Bytes")))
        return UNIT_BYTES;
    return UNIT_NUMBER;
}

static const char *value_name(struct statistics_reader *reader, uint32_t at) {
    const struct value_name *name = &reader->names.items[at];
    struct span qualifier = reader->parts.group_count > 1 ? name->group : name->outer;
    /* "ACQr/m" is short for ACQr and ACQm. */
    char letter = name->text.text[0];
    if (at && name->text.length == 1 && letter >= 'a' && letter <= 'z' && name[-1].text.length > 2)
        return arena_format(reader->arena, "%.*s%c", (int)name[-1].text.length - 1,
                            name[-1].text.text, letter);
    if (!qualifier.length || qualifier.length > 64)
        return span_copy(reader->arena, name->text);
    return arena_format(reader->arena, "%.*s %.*s", (int)qualifier.length, qualifier.text,
                        (int)name->text.length, name->text.text);
}

static const char *implied_name(const struct statistic *counter, uint32_t at) {
    for (size_t row = 0; row < COUNT_OF(implied_names); row++) {
        const char *const *names = implied_names[row].names;
        if (text_equal(implied_names[row].label, counter->label) &&
            counter->value_count == (names[2] ? 3 : 2))
            return names[at];
    }
    return NULL;
}

static const char *title_without_names(struct arena *arena, const struct statistics_parts *parts) {
    struct span head = span_between(parts->label.text, parts->group.text);
    struct span tail = span_between(span_end(parts->group), span_end(parts->label));
    return arena_format(arena, "%.*s%.*s", (int)trimmed_length(head.text, head.length), head.text,
                        (int)tail.length, tail.text);
}

static enum topic topic_of(const struct statistics *statistics, const struct statistic *counter) {
    enum topic topic = topic_of_label(counter->label);
    /* Deeper than the first, since a paste may be indented as a whole. */
    bool is_part = statistics->counters.count &&
                   strlen(counter->indent) > strlen(statistics->counters.items[0].indent);
    return topic == TOPIC_OTHER && is_part ? VEC_LAST(statistics->counters).topic : topic;
}

void build_counter(struct statistics_reader *reader, const struct line *line) {
    struct arena *arena = reader->arena;
    struct statistics *statistics = reader->statistics;
    const struct statistics_parts *parts = &reader->parts;
    bool has_names = reader->values.count > 1 && reader->names.count == reader->values.count;
    struct statistic counter = {
        .line = line->number,
        .indent = arena_copy(arena, line->text, (size_t)(parts->label.text - line->text)),
        .label = span_copy(arena, parts->label),
        .first_value = statistics->values.count,
        .value_count = reader->values.count,
    };
    counter.title =
        has_names && parts->group_count == 1 ? title_without_names(arena, parts) : counter.label;
    counter.topic = topic_of(statistics, &counter);
    const char *position = span_end(parts->label);
    VEC_EACH (printed, reader->values) {
        uint32_t at = VEC_INDEX(reader->values, printed);
        struct counter_value value = {
            .line = line->number,
            .name = has_names ? value_name(reader, at) : implied_name(&counter, at),
            .before = span_copy(arena, span_between(position, printed->digits.text)),
            .digits = span_copy(arena, printed->digits),
            .amount = printed_number(printed->digits)};
        value.unit = printed->unit.length ? apply_unit(printed->unit, &value.amount)
                                          : implied_unit(&counter, &value);
        /* Here alone, SystemDS's GB is 10^9 bytes. */
        if (counter.topic == TOPIC_OUT_OF_CORE && span_is(printed->unit, "GB"))
            value.amount = round(printed_number(printed->digits) * 1e9);
        VEC_PUSH(arena, statistics->values, value);
        position = span_end(printed->digits);
    }
    counter.after = arena_copy_text(arena, position);
    VEC_PUSH(arena, statistics->counters, counter);
}

/* Java pads by characters, whatever their width. */
static void add_piece(struct statistics_reader *reader, bool is_name, struct span text) {
    size_t width = is_name ? characters_between(text.text, span_end(text)) : 0;
    struct row_piece piece = {reader->table->rows.count - 1, width,
                              span_copy(reader->scratch, text)};
    VEC_PUSH(reader->scratch, reader->row_pieces, piece);
    reader->row_has_timers |= !is_name;
    reader->name_width = is_name ? width : reader->name_width;
    reader->widest_name = width > reader->widest_name ? width : reader->widest_name;
}

void build_hitter_table(struct statistics_reader *reader, struct hitter_table table) {
    finish_hitter_table(reader);
    VEC_PUSH(reader->arena, reader->statistics->tables, table);
    reader->table = &VEC_LAST(reader->statistics->tables);
    reader->widest_name = reader->row_pieces.count = 0;
}

void build_hitter_row(struct statistics_reader *reader, const struct line *line) {
    const struct statistics_parts *parts = &reader->parts;
    struct span amount = parts->unit.length ? span_join(parts->amount, parts->unit) : parts->amount;
    struct heavy_hitter row = {.line = line->number,
                               .rank = (int64_t)printed_number(parts->rank),
                               .digits = span_copy(reader->arena, amount),
                               .amount = printed_number(parts->amount),
                               .count = (int64_t)printed_number(parts->count)};
    if (parts->unit.length)
        apply_unit(parts->unit, &row.amount);
    if (parts->deviation.length)
        row.deviation = span_copy(reader->arena, parts->deviation);
    reader->table->is_list = parts->kind == TABLE_LINE_LIST_ROW;
    VEC_PUSH(reader->arena, reader->table->rows, row);
    reader->name_column = characters_between(line->text, parts->name.text);
    reader->amount_column = characters_between(line->text, parts->amount.text);
    reader->row_has_timers = false;
    add_piece(reader, true, parts->name);
    VEC_EACH (piece, reader->pieces)
        add_piece(reader, false, *piece);
}

/* Only a name that fills its column goes on, perhaps with a space at the cut. */
static bool continues_name(const struct statistics_reader *reader, size_t column) {
    return (column == reader->name_column || column == reader->name_column + 1) &&
           reader->name_width >= NARROWEST_WRAP && reader->name_width + 1 >= reader->widest_name;
}

bool build_wrapped_line(struct statistics_reader *reader, const char *text) {
    if (!reader->table || !reader->table->rows.count ||
        !statistics_line_parse(reader, GOAL_PIECES, text) || !reader->pieces.count)
        return false;
    const struct span *piece = reader->pieces.items, *end = piece + reader->pieces.count;
    size_t column = characters_between(text, piece->text);
    if (continues_name(reader, column)) {
        struct span name = *piece++;
        while (piece < end && piece->text == span_end(name) + 1)
            name = span_join(name, *piece++);
        if (column + characters_between(name.text, span_end(name)) >= reader->amount_column)
            return false;
        add_piece(reader, true, span_between(text + reader->name_column, span_end(name)));
    } else if (!reader->row_has_timers ||
               /* A mail program may have wrapped the timers again, at the margin. */
               (column < reader->amount_column &&
                (is_digit(*piece->text) || !strstr(text, "s,")))) {
        return false;
    }
    for (; piece < end; piece++)
        add_piece(reader, false, *piece);
    return true;
}

static uint32_t script_line(struct span digits) {
    int64_t line = (int64_t)printed_number(digits);
    return line > 0 && line < UINT32_MAX ? (uint32_t)line : 0;
}

static void set_name(struct statistics_reader *reader, struct heavy_hitter *row, const char *name) {
    const struct statistics_parts *parts = &reader->parts;
    row->name = name;
    row->bare_length = (uint32_t)strlen(name);
    if (!text_ends_with(name, "]") || !statistics_line_parse(reader, GOAL_PLACED_NAME, name))
        return;
    row->bare_length = (uint32_t)(span_end(parts->name) - name);
    row->script = parts->script.length ? span_copy(reader->arena, parts->script) : NULL;
    row->first_line = script_line(parts->first_line);
    row->last_line = script_line(parts->last_line);
}

void build_timer(struct statistics_reader *reader, struct span name, struct span seconds,
                 struct span count) {
    struct misc_timer timer = {span_copy(reader->arena, name), span_copy(reader->arena, seconds),
                               printed_number(seconds), (int64_t)printed_number(count)};
    VEC_PUSH(reader->arena, reader->statistics->timers, timer);
}

static void set_timers(struct statistics_reader *reader, struct heavy_hitter *row,
                       const char *text) {
    row->first_timer = reader->statistics->timers.count;
    if (!statistics_line_parse(reader, GOAL_TIMERS, text))
        warn_at(reader->diagnostics, row->line, "cannot read what follows this row's count: %s",
                text_shorten(reader->scratch, text, 60));
    row->timer_count = reader->statistics->timers.count - row->first_timer;
}

void finish_hitter_table(struct statistics_reader *reader) {
    if (!reader->table)
        return;
    struct hitter_table *table = reader->table;
    reader->table = NULL;
    struct writer *name = writer_to_memory(reader->scratch);
    struct writer *timers = writer_to_memory(reader->scratch);
    /* The widest piece may itself have lost a space at its end. */
    size_t wrap_width = reader->widest_name + (reader->widest_name + 1 == DEFAULT_WRAP_WIDTH);
    size_t last_width = 0;
    VEC_EACH (piece, reader->row_pieces) {
        if (piece->name_width && name->length) {
            table->wrap_width = (uint32_t)wrap_width;
            write_repeated(name, ' ', last_width < wrap_width);
        }
        last_width = piece->name_width ? piece->name_width : last_width;
        write_text(piece->name_width ? name : timers, piece->text);
        if (piece < &VEC_LAST(reader->row_pieces) && piece[1].row == piece->row)
            continue;
        struct heavy_hitter *row = &table->rows.items[piece->row];
        set_name(reader, row, writer_take(name, reader->arena));
        if (timers->length)
            set_timers(reader, row, writer_take(timers, reader->scratch));
    }
}
