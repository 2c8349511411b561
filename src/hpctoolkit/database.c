#include "hpctoolkit/database.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hpctoolkit/reader.h"

bool is_database_file(const char *path) {
    static const char names[] =
        "experiment.xml experiment.mt meta.db cct.db profile.db trace.db FORMATS.md";
    return text_is_among(path_name(path), names) || text_ends_with(path, ".hpctrace") ||
           text_ends_with(path, ".metric-db");
}

bool is_database(const char *path) {
    DIR *directory = opendir(path);
    if (!directory)
        return is_database_file(path);
    bool found = false;
    for (const struct dirent *entry; !found && (entry = readdir(directory));)
        found = is_database_file(entry->d_name);
    closedir(directory);
    return found;
}

const char *database_directory(struct arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        arena_fail(arena, FAILURE_INPUT, "%s: cannot read: %s", path, strerror(errno));
    size_t length = strlen(path);
    while (!S_ISDIR(status.st_mode) && length && path[length - 1] != '/')
        length--;
    while (length > 1 && path[length - 1] == '/')
        length--;
    return length ? arena_copy(arena, path, length) : ".";
}

const char *database_path(const struct database *database, const char *name) {
    return arena_format(database->arena, "%s/%s", database->directory, name);
}

bool is_time_metric(const char *name) {
    static const char *const signs[] = {"(sec)",    "(usec)",    "(us)",   "CPUTIME",
                                        "REALTIME", "WALLCLOCK", "cycles", "TOT_CYC"};
    for (size_t at = 0; at < COUNT_OF(signs); at++)
        if (strcasestr(name, signs[at]))
            return true;
    return false;
}

static bool holds(const struct database *database, const char *name) {
    return access(database_path(database, name), F_OK) == 0;
}

static string_vec list_trace_files(const struct database *database) {
    string_vec all = list_directory(database->arena, database->directory), names = {0};
    /* Hidden files include the "._" companions in archives made on macOS. */
    VEC_EACH (name, all)
        if (text_ends_with(*name, ".hpctrace") && **name != '.')
            VEC_PUSH(database->arena, names, *name);
    return names;
}

static _Noreturn void refuse_database(const struct database *database, const char *cause) {
    arena_fail(database->arena, FAILURE_INPUT, "%s: %s", database->directory, cause);
}

static void read_version_2(struct database *database) {
    string_vec names = list_trace_files(database);
    bool merged = holds(database, "experiment.mt");
    if (!holds(database, "experiment.xml"))
        refuse_database(database,
                        merged || names.count
                            ? "it has traces but no experiment.xml; hpcprof makes a database "
                              "from a directory of measurements"
                            : "not an HPCToolkit database: it has no meta.db or experiment.xml");
    read_experiment(database);
    if (merged)
        read_merged_traces(database);
    else if (names.count)
        read_unmerged_traces(database, names);
    else
        refuse_database(database, "it has no experiment.mt or .hpctrace files; hpcrun -t records "
                                  "a trace");
}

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

static struct binary_file *file_of(struct database *database, uint32_t rank) {
    const char *path = database->spans.items[rank].path;
    if (!database->open_file || database->open_file->path != path) {
        database->open_file = NULL;
        arena_reset(database->open_arena);
        database->open_file =
            binary_open(database->open_arena, path, database->trace->format != TRACE_VERSION_4);
    }
    return database->open_file;
}

static int64_t to_ns(const struct database *database, uint64_t ticks, uint64_t offset) {
    int64_t ns;
    if (__builtin_mul_overflow(ticks, database->ns_per_tick, &ns) || ns == INT64_MAX)
        binary_refuse(database->open_file, offset, "the time %" PRIu64 " is out of range", ticks);
    return ns;
}

/* Every version lays records out alike, but for byte order. */
static void read_records(void *state, uint32_t index, uint64_t first, size_t count,
                         struct record *records) {
    struct database *database = state;
    const struct record_span *span = &database->spans.items[index];
    const struct rank *rank = &database->trace->ranks.items[index];
    struct binary_file *file = file_of(database, index);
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
    struct binary_file *file = file_of(database, index);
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

static void attach_records(struct database *database) {
    struct trace *trace = database->trace;
    if (map_get(&database->frame_of_id, 0) == NO_INDEX)
        map_put(&database->frame_of_id, 0,
                trace_add_root(trace, symbols_add(&trace->texts, NO_ACTIVITY)));
    for (uint32_t at = 0; at < trace->ranks.count; at++)
        if (trace->ranks.items[at].records)
            find_time_range(database, at);
    trace->source = (struct record_source){read_records, database};
}

struct trace *read_database(struct arena *arena, const char *directory) {
    struct database *database =
        NEW_WITH(arena, struct database, .arena = arena, .directory = directory,
                 .trace = trace_create(arena, directory), .frame_of_id.arena = arena,
                 .ns_per_tick = 1, .open_arena = arena_child(arena));
    bool has_meta = holds(database, "meta.db"), has_trace = holds(database, "trace.db");
    if (has_meta && !has_trace)
        refuse_database(database, "it has no trace.db; hpcrun -t records a trace");
    if (has_meta || (has_trace && !holds(database, "experiment.xml")))
        read_version_4(database);
    else if (has_trace)
        refuse_database(database, "trace.db without meta.db is a pre-release of version 4, which "
                                  "is not supported");
    else
        read_version_2(database);
    attach_records(database);
    return database->trace;
}
