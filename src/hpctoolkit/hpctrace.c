/* Version 2 traces: .hpctrace files, and experiment.mt, which is an index and all of them. */
#include "hpctoolkit/reader.h"

enum { MANY_PROCESSES = 1, MANY_THREADS = 2, HYBRID = MANY_PROCESSES | MANY_THREADS };
enum { VERSION_AT = 18, ORDER_AT = 23, FLAGS_AT = 24, HAS_METRIC_ID = 1 };
enum { INDEX_AT = 8, INDEX_ENTRY_SIZE = 16, END_MARK_SIZE = 8 };

#define END_MARK UINT64_C(0xffffffffdeadf00d)

struct thread_id {
    uint32_t process, thread;
};

static const char *rank_name(struct database *database, uint64_t type, struct thread_id id) {
    if (type == HYBRID)
        return arena_format(database->arena, "%u.%u", id.process, id.thread);
    return arena_format(database->arena, "%u",
                        type == MANY_THREADS     ? id.thread
                        : type == MANY_PROCESSES ? id.process
                                                 : database->trace->ranks.count);
}

/* Adds the rank whose header and records lie between `start` and `end`. */
static void read_rank(struct database *database, struct binary_file *file, const char *name,
                      uint64_t start, uint64_t end) {
    static const char no_room[] = "cut short: there is no room for a trace header";
    if (end - start < FLAGS_AT)
        binary_refuse(file, start, no_room);
    if (!binary_matches(file, start, "HPCRUN-trace______"))
        binary_refuse(file, start, "this is not the start of an HPCToolkit trace");
    bool has_flags = binary_matches(file, start + VERSION_AT, "01.01");
    if (!has_flags && !binary_matches(file, start + VERSION_AT, "01.00"))
        binary_refuse(file, start + VERSION_AT, "unknown version '%.5s'; 01.00 and 01.01 are read",
                      (const char *)binary_bytes(file, start + VERSION_AT, 5));
    if (!binary_matches(file, start + ORDER_AT, "b"))
        binary_refuse(file, start + ORDER_AT, "the trace is not marked as big-endian");
    struct record_span span = {file->path, start + FLAGS_AT + (has_flags ? 8 : 0), end,
                               RECORD_SIZE};
    if (span.start > end)
        binary_refuse(file, start, no_room);
    if (has_flags && binary_number(file, start + FLAGS_AT, 8) & HAS_METRIC_ID)
        span.record_size += 4;
    add_rank(database, file, name, span);
}

void read_merged_traces(struct database *database) {
    const char *path = database_path(database, "experiment.mt");
    struct arena *scratch = arena_child(database->arena);
    struct binary_file *file = binary_open(scratch, path, true);
    uint64_t type = binary_number(file, 0, 4), count = binary_number(file, 4, 4);
    uint64_t end = file->size - END_MARK_SIZE, index_end = INDEX_AT + count * INDEX_ENTRY_SIZE;
    if (type > HYBRID)
        binary_refuse(file, 0, "unknown type %" PRIu64 "; this is not a merged trace", type);
    if (binary_number(file, end, END_MARK_SIZE) != END_MARK)
        binary_refuse(file, end, "cut short: the end mark is missing");
    if (count == 0 || index_end > end)
        binary_refuse(file, 4, "a file of %" PRIu64 " bytes cannot hold %" PRIu64 " ranks",
                      file->size, count);
    database->trace->format = TRACE_MERGED;
    database->trace->hybrid = type == HYBRID;
    for (uint64_t entry = INDEX_AT; entry < index_end; entry += INDEX_ENTRY_SIZE) {
        struct thread_id id = {(uint32_t)binary_number(file, entry, 4),
                               (uint32_t)binary_number(file, entry + 4, 4)};
        uint64_t next = entry + INDEX_ENTRY_SIZE, start = binary_number(file, entry + 8, 8);
        uint64_t stop = next < index_end ? binary_number(file, next + 8, 8) : end;
        if (start < index_end || start > end)
            binary_refuse(file, entry + 8, "a rank cannot start at offset %" PRIu64, start);
        if (stop < start || stop > end)
            binary_refuse(file, next + 8, "a rank cannot start at offset %" PRIu64, stop);
        read_rank(database, file, rank_name(database, type, id), start, stop);
    }
    arena_destroy(scratch);
}

static bool read_padded(const char *text, size_t digits, uint32_t *number) {
    int64_t value;
    if (strlen(text) < digits || !parse_integer(text, strlen(text), &value) || value > UINT32_MAX)
        return false;
    *number = (uint32_t)value;
    return true;
}

/* PROGRAM-PROCESS-THREAD-HOST-PID[-GENERATION].hpctrace, where PROGRAM may hold hyphens. */
static bool read_file_name(struct arena *arena, const char *name, struct thread_id *id) {
    char *stem = arena_copy(arena, name, strlen(name) - strlen(".hpctrace")), *hyphen;
    const char *fields[5]; /* from the right */
    for (size_t at = 0; at < COUNT_OF(fields) && (hyphen = strrchr(stem, '-')); at++) {
        *hyphen = '\0';
        fields[at] = hyphen + 1;
        /* The padding tells the two forms apart: six digits for a process, three for a thread. */
        if (at >= 3 && read_padded(fields[at], 6, &id->process) &&
            read_padded(fields[at - 1], 3, &id->thread))
            return true;
    }
    return false;
}

void read_unmerged_traces(struct database *database, string_vec names) {
    struct thread_id *ids = NEW_ARRAY(database->arena, struct thread_id, names.count);
    uint64_t type = 0;
    for (uint32_t at = 0; at < names.count; at++) {
        if (!read_file_name(database->arena, names.items[at], &ids[at]))
            arena_fail(database->arena, FAILURE_INPUT,
                       "%s: the name lacks a process and a thread, as in "
                       "program-000001-002-7f000001-4711-0.hpctrace",
                       database_path(database, names.items[at]));
        type |= (ids[at].process ? MANY_PROCESSES : 0) | (ids[at].thread ? MANY_THREADS : 0);
    }
    database->trace->format = TRACE_UNMERGED;
    database->trace->hybrid = type == HYBRID;
    for (uint32_t at = 0; at < names.count; at++) {
        const char *path = database_path(database, names.items[at]);
        struct arena *scratch = arena_child(database->arena);
        struct binary_file *file = binary_open(scratch, path, true);
        read_rank(database, file, rank_name(database, type, ids[at]), 0, file->size);
        arena_destroy(scratch);
    }
}
