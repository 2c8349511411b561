/* Version 4's time in loops: meta.db describes the metrics, and profile.db's first profile holds
 * their sums over all ranks. */
#include <inttypes.h>
#include <math.h>

#include "base/text.h"
#include "hpctoolkit/version4.h"

enum { METRICS_AT = 56, STATISTIC_STRIDE_AT = 14 };
enum { STATISTICS_AT = 16, STATISTIC_COUNT_AT = 26 };
enum { FORMULA_AT = 8, COMBINATION_AT = 16, STATISTIC_ID_AT = 18, STATISTIC_SIZE = 20 };
enum { COMBINED_BY_SUM = 0 };
enum { VALUES_AT = 8, VALUE_SIZE = 10, CONTEXT_COUNT_AT = 16, CONTEXTS_AT = 24, CONTEXT_SIZE = 12 };

static bool string_is(struct version4 *reader, uint64_t offset, const char *text) {
    return text_equal(symbol_text(&reader->trace->texts, read_string(reader, offset)), text);
}

/* The id of the plain sum of the metric's "function" values, or NO_INDEX. */
static uint32_t find_function_sum(struct version4 *reader, uint64_t section, uint64_t metric) {
    struct binary_file *meta = reader->meta;
    uint64_t count = binary_number(meta, metric + STATISTIC_COUNT_AT, 2);
    uint64_t stride = binary_number(meta, section + STATISTIC_STRIDE_AT, 1);
    if (stride < STATISTIC_SIZE)
        binary_refuse(meta, section + STATISTIC_STRIDE_AT,
                      "statistics need %d bytes each, not %" PRIu64, STATISTIC_SIZE, stride);
    uint64_t start = binary_pointer(meta, metric + STATISTICS_AT, count, stride, "statistics");
    for (uint64_t at = 0; at < count; at++) {
        uint64_t statistic = start + at * stride;
        if (string_is(reader, binary_pointer(meta, statistic, 1, 8, "a scope"), "function") &&
            string_is(reader, statistic + FORMULA_AT, "$$") &&
            binary_number(meta, statistic + COMBINATION_AT, 1) == COMBINED_BY_SUM)
            return (uint32_t)binary_number(meta, statistic + STATISTIC_ID_AT, 2);
    }
    return NO_INDEX;
}

/* Names the first metric of time, and returns the id of its sums; NO_INDEX if there is none. */
static uint32_t choose_metric(struct version4 *reader) {
    if (binary_number(reader->meta, METRICS_AT, 8) == 0)
        return NO_INDEX;
    uint64_t section = read_section(reader->meta, METRICS_AT, STATISTIC_STRIDE_AT + 1);
    struct array metrics =
        read_array(reader->meta, section, (struct array_layout){8, 4, 12, 28, "the metrics"});
    for (uint64_t at = 0; at < metrics.count; at++) {
        uint64_t metric = metrics.start + at * metrics.stride;
        const char *name = symbol_text(&reader->trace->texts, read_string(reader, metric));
        if (!is_time_metric(name))
            continue;
        uint32_t id = find_function_sum(reader, section, metric);
        reader->trace->loops.name = id == NO_INDEX ? NULL : name;
        return id;
    }
    return NO_INDEX;
}

static double read_time(struct binary_file *file, uint64_t offset) {
    uint64_t bits = binary_number(file, offset, 8);
    double value;
    memcpy(&value, &bits, sizeof value);
    if (!isfinite(value) || value < 0)
        binary_refuse(file, offset, "a metric's value is not a time");
    return value;
}

void read_loop_metric(struct version4 *reader, uint64_t summary_profile) {
    uint32_t wanted = choose_metric(reader);
    if (wanted == NO_INDEX)
        return;
    /* Two lists are read side by side, so each has its own window on the file. */
    struct binary_file *file = reader->profiles;
    struct binary_file *index = binary_open(reader->scratch, file->path, false);
    uint64_t value_count = binary_number(file, summary_profile, 8);
    uint64_t count = binary_number(file, summary_profile + CONTEXT_COUNT_AT, 4);
    uint64_t values =
        binary_pointer(file, summary_profile + VALUES_AT, value_count, VALUE_SIZE, "metric values");
    uint64_t contexts = binary_pointer(file, summary_profile + CONTEXTS_AT, count, CONTEXT_SIZE,
                                       "the index of metric values");
    struct loop_metric *loops = &reader->trace->loops;
    for (uint64_t at = 0; at < count; at++) {
        uint64_t entry = contexts + at * CONTEXT_SIZE;
        uint32_t adds_to = map_get(&reader->adds_to, binary_number(index, entry, 4));
        uint64_t first = binary_number(index, entry + 4, 8);
        uint64_t end =
            at + 1 < count ? binary_number(index, entry + CONTEXT_SIZE + 4, 8) : value_count;
        if (first > end || end > value_count)
            binary_refuse(file, entry + 4, "the index of metric values is out of order");
        for (uint64_t value = first; adds_to != NO_INDEX && value < end; value++) {
            if (binary_number(file, values + value * VALUE_SIZE, 2) != wanted)
                continue;
            double time = read_time(file, values + value * VALUE_SIZE + 2);
            loops->total += adds_to & ADDS_TO_TOTAL ? time : 0;
            loops->in_loops += adds_to & ADDS_TO_LOOPS ? time : 0;
        }
    }
}
