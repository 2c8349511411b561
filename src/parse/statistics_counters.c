/* Pairs a counter's values with their names and units. */
#include <math.h>

#include "base/text.h"
#include "base/units.h"
#include "parse/statistics_builder.h"

enum { MOST_IMPLIED_NAMES = 3 };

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

enum unit apply_unit(struct excerpt unit, double *amount) {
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

static const char *value_name(struct statistics_builder *builder, uint32_t at) {
    const struct statistics_line *parsed = builder->parsed;
    const struct value_name *name = &parsed->names.items[at];
    struct excerpt qualifier = parsed->parts.group_count > 1 ? name->group : name->outer;
    /* "ACQr/m" is short for ACQr and ACQm. */
    char letter = name->text.text[0];
    if (at && name->text.length == 1 && letter >= 'a' && letter <= 'z' && name[-1].text.length > 2)
        return arena_format(builder->arena, "%.*s%c", (int)name[-1].text.length - 1,
                            name[-1].text.text, letter);
    if (!qualifier.length || qualifier.length > 64)
        return excerpt_copy(builder->arena, name->text);
    return arena_format(builder->arena, "%.*s %.*s", (int)qualifier.length, qualifier.text,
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
    struct excerpt head = excerpt_between(parts->label.text, parts->group.text);
    struct excerpt tail = excerpt_between(excerpt_end(parts->group), excerpt_end(parts->label));
    while (head.text[head.length - 1] == ' ' || head.text[head.length - 1] == '\t')
        head.length--;
    return arena_format(arena, "%.*s%.*s", (int)head.length, head.text, (int)tail.length,
                        tail.text);
}

static enum topic topic_of(const struct statistics *statistics, const struct statistic *counter) {
    enum topic topic = topic_of_label(counter->label);
    /* Deeper than the first, since a paste may be indented as a whole. */
    bool is_part = statistics->counters.count &&
                   strlen(counter->indent) > strlen(statistics->counters.items[0].indent);
    return topic == TOPIC_OTHER && is_part ? VEC_LAST(statistics->counters).topic : topic;
}

void build_counter(struct statistics_builder *builder, uint32_t line, const char *text) {
    struct arena *arena = builder->arena;
    struct statistics *statistics = builder->statistics;
    const struct statistics_line *parsed = builder->parsed;
    const struct statistics_parts *parts = &parsed->parts;
    bool has_names = parsed->values.count > 1 && parsed->names.count == parsed->values.count;
    struct statistic counter = {.line = line,
                                .indent =
                                    excerpt_copy(arena, excerpt_between(text, parts->label.text)),
                                .label = excerpt_copy(arena, parts->label),
                                .first_value = statistics->values.count,
                                .value_count = parsed->values.count};
    counter.title =
        has_names && parts->group_count == 1 ? title_without_names(arena, parts) : counter.label;
    counter.topic = topic_of(statistics, &counter);
    const char *position = excerpt_end(parts->label);
    for (uint32_t at = 0; at < parsed->values.count; at++) {
        const struct printed_value *printed = &parsed->values.items[at];
        struct counter_value value = {
            .name = has_names ? value_name(builder, at) : implied_name(&counter, at),
            .before = excerpt_copy(arena, excerpt_between(position, printed->digits.text)),
            .digits = excerpt_copy(arena, printed->digits),
            .amount = printed_number(printed->digits)};
        value.unit = printed->unit.length ? apply_unit(printed->unit, &value.amount)
                                          : implied_unit(&counter, &value);
        /* Here alone, SystemDS's GB is 10^9 bytes. */
        if (counter.topic == TOPIC_OUT_OF_CORE && excerpt_is(printed->unit, "GB"))
            value.amount = round(printed_number(printed->digits) * 1e9);
        VEC_PUSH(arena, statistics->values, value);
        position = excerpt_end(printed->digits);
    }
    counter.after = arena_copy_text(arena, position);
    VEC_PUSH(arena, statistics->counters, counter);
}
