/* Trace records, which every version lays out alike but for byte order. */
#include <inttypes.h>

#include "hpctoolkit/reader.h"

void add_rank(struct database *database, const struct binary_file *file, const char *name,
              struct record_span span) {
    uint64_t length = span.end - span.start, excess = length % span.record_size;
    if (excess)
        binary_refuse(file, span.end - excess,
                      "cut short: a record has %" PRIu64 " of its %u bytes", excess,
                      span.record_size);
    VEC_PUSH(database->arena, database->spans, span);
    VEC_PUSH(database->arena, database->trace->ranks,
             (struct rank){.name = name,
                           .records = length / span.record_size,
                           .min_location = (int64_t)span.start,
                           .max_location = (int64_t)span.end - span.record_size,
                           .first_ns = NO_TIME,
                           .last_ns = NO_TIME});
}

static struct binary_file *file_of(struct database *database, const struct record_span *span) {
    if (!database->open_file || database->open_file->path != span->path) {
        database->open_file = NULL;
        arena_reset(database->open_arena);
        database->open_file = binary_open(database->open_arena, span->path,
                                          database->trace->format != TRACE_VERSION_4);
    }
    return database->open_file;
}

static int64_t to_ns(const struct database *database, uint64_t ticks, uint64_t offset) {
    int64_t ns;
    if (__builtin_mul_overflow(ticks, database->ns_per_tick, &ns) || ns == INT64_MAX)
        binary_refuse(database->open_file, offset, "the time %" PRIu64 " is out of range", ticks);
    return ns;
}

static void read_records(void *state, uint32_t index, uint64_t first, size_t count,
                         struct record *records) {
    struct database *database = state;
    const struct record_span *span = &database->spans.items[index];
    const struct rank *rank = &database->trace->ranks.items[index];
    struct binary_file *file = file_of(database, span);
    const unsigned size = span->record_size;
    const bool big_endian = file->big_endian;
    /* Reading the record before lets the order be checked from one batch to the next. */
    uint64_t offset = span->start + first * size, before = first ? size : 0;
    const unsigned char *bytes = binary_bytes(file, offset - before, before + count * size);
    int64_t previous = to_ns(database, decode_number(bytes, 8, big_endian), offset - before);
    bytes += before;
    for (size_t at = 0; at < count; at++, bytes += size, offset += size) {
        uint64_t ticks =
            big_endian ? decode_number(bytes, 8, true) : decode_number(bytes, 8, false);
        uint64_t id =
            big_endian ? decode_number(bytes + 8, 4, true) : decode_number(bytes + 8, 4, false);
        struct record record = {to_ns(database, ticks, offset),
                                map_get(&database->frame_of_id, id)};
        if (record.ns < previous || record.ns < rank->first_ns || record.ns > rank->last_ns)
            binary_refuse(file, offset, "the time %" PRIu64 " is out of order", ticks);
        if (record.frame == NO_INDEX)
            binary_refuse(file, offset + 8, "call path %" PRIu64 " is not in %s", id,
                          big_endian ? "experiment.xml" : "meta.db");
        previous = record.ns;
        records[at] = record;
    }
}

static void find_time_range(struct database *database, uint32_t index) {
    struct trace *trace = database->trace;
    struct rank *rank = &trace->ranks.items[index];
    struct binary_file *file = file_of(database, &database->spans.items[index]);
    uint64_t first = (uint64_t)rank->min_location, last = (uint64_t)rank->max_location;
    rank->first_ns = to_ns(database, binary_number(file, first, 8), first);
    rank->last_ns = to_ns(database, binary_number(file, last, 8), last);
    if (rank->last_ns < rank->first_ns)
        binary_refuse(file, last, "a rank's last record is earlier than its first, at %" PRIu64,
                      first);
    if (trace->first_ns == NO_TIME || rank->first_ns < trace->first_ns)
        trace->first_ns = rank->first_ns;
    if (rank->last_ns > trace->last_ns)
        trace->last_ns = rank->last_ns;
}

void attach_records(struct database *database) {
    struct trace *trace = database->trace;
    database->open_arena = arena_child(database->arena);
    if (map_get(&database->frame_of_id, 0) == NO_INDEX)
        map_put(&database->frame_of_id, 0, trace_add_placeholder(trace, NO_INDEX, NO_ACTIVITY));
    for (uint32_t at = 0; at < trace->ranks.count; at++)
        if (trace->ranks.items[at].records)
            find_time_range(database, at);
    trace->source = (struct record_source){read_records, database};
}
