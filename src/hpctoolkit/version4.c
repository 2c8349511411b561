/* Version 4: the frame that its three files have in common. */
#include "hpctoolkit/version4.h"

#include <inttypes.h>

enum { KIND_AT = 10, MAJOR_AT = 14, HEADER_SIZE = 16, FOOTER_SIZE = 8, PROFILES_AT = 24 };

static struct binary_file *open_database_file(const struct version4 *reader, const char *name,
                                              const char *kind, const char *footer) {
    struct binary_file *file =
        binary_open(reader->scratch, database_path(reader->database, name), false);
    if (!binary_matches(file, 0, "HPCTOOLKIT") || !binary_matches(file, KIND_AT, kind))
        binary_refuse(file, 0, "this is not the start of an HPCToolkit %s", name);
    uint64_t major = binary_number(file, MAJOR_AT, 1);
    if (major != 4)
        binary_refuse(file, MAJOR_AT, "unknown version %" PRIu64 "; version 4 is read", major);
    if (file->size < HEADER_SIZE + FOOTER_SIZE ||
        !binary_matches(file, file->size - FOOTER_SIZE, footer))
        binary_refuse(file, file->size - FOOTER_SIZE, "cut short: the end mark is missing");
    return file;
}

uint64_t read_section(struct binary_file *file, uint64_t pointer_at, uint64_t least_size) {
    uint64_t size = binary_number(file, pointer_at - 8, 8);
    if (size < least_size)
        binary_refuse(file, pointer_at - 8, "a section of %" PRIu64 " bytes is too small", size);
    return binary_pointer(file, pointer_at, 1, size, "a section");
}

struct array read_array(struct binary_file *file, uint64_t section, struct array_layout layout) {
    struct array array = {.count =
                              binary_number(file, section + layout.count_at, layout.count_size),
                          .stride = binary_number(file, section + layout.stride_at, 1)};
    if (array.stride < layout.least_stride)
        binary_refuse(file, section + layout.stride_at, "%s need %u bytes each, not %" PRIu64,
                      layout.what, layout.least_stride, array.stride);
    array.start = binary_pointer(file, section, array.count, array.stride, layout.what);
    return array;
}

symbol read_string(struct version4 *reader, uint64_t offset) {
    struct binary_file *meta = reader->meta;
    if (binary_number(meta, offset, 8) == 0)
        return 0;
    uint64_t start = binary_pointer(meta, offset, 1, 1, "a string");
    symbol known = map_get(&reader->strings, start);
    if (known != NO_INDEX)
        return known;
    size_t room = meta->size - start;
    const char *text = (const char *)binary_bytes(meta, start, room);
    size_t length = strnlen(text, room);
    if (length == room)
        binary_refuse(meta, start, "a string runs to the end of the file");
    /* Pointers into the middle of one long string would take quadratic memory. */
    reader->string_bytes += length;
    if (reader->string_bytes > 4 * meta->size)
        binary_refuse(meta, offset, "the strings overlap");
    symbol name = symbols_intern(&reader->trace->texts, text, length);
    map_put(&reader->strings, start, name);
    return name;
}

void read_version_4(struct database *database) {
    struct arena *scratch = arena_child(database->arena);
    struct version4 reader = {.database = database,
                              .trace = database->trace,
                              .scratch = scratch,
                              .strings.arena = scratch,
                              .adds_to.arena = scratch};
    reader.trace->format = TRACE_VERSION_4;
    reader.meta = open_database_file(&reader, "meta.db", "meta", "_meta.db");
    reader.profiles = open_database_file(&reader, "profile.db", "prof", "_prof.db");
    reader.traces = open_database_file(&reader, "trace.db", "trce", "trace.db");
    /* meta.db is the call tree, and its pointers lead everywhere: hold all of it. */
    binary_bytes(reader.meta, 0, reader.meta->size);
    read_contexts(&reader);
    struct array profiles =
        read_array(reader.profiles, read_section(reader.profiles, PROFILES_AT, 13),
                   (struct array_layout){8, 4, 12, 40, "the profiles"});
    read_ranks(&reader, profiles);
    read_loop_metric(&reader, profiles.start);
    arena_destroy(scratch);
}
