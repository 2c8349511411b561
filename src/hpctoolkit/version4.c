/* Version 4 of a database: meta.db, profile.db and trace.db. */
#include "hpctoolkit/reader.h"

/* HPCToolkit sums a context's "function" value over what is nested in it, but not over calls,
 * inlined or not. These say what such a value adds to. */
enum { ADDS_TO_TOTAL = 1, ADDS_TO_LOOPS = 2 };

struct version4 {
    struct database *database;
    struct trace *trace;
    struct arena *scratch;
    struct binary_file *meta, *profiles, *traces;
    struct map strings;            /* from an offset in meta.db to a symbol */
    uint64_t string_bytes;         /* of all those */
    struct map adds_to;            /* from a context id to ADDS_TO flags */
    struct map processes, threads; /* the numbers that ranks have as those */
};

struct array {
    uint64_t start, end, count, stride;
};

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

/* The start of a section, given where the file's header points at it. */
static uint64_t read_section(struct binary_file *file, uint64_t pointer_at, uint64_t least_size) {
    uint64_t size = binary_number(file, pointer_at - 8, 8);
    if (size < least_size)
        binary_refuse(file, pointer_at - 8, "a section of %" PRIu64 " bytes is too small", size);
    return binary_pointer(file, pointer_at, 1, size, "a section");
}

/* The array that is pointed at from `pointer_at`. */
static struct array read_array(struct binary_file *file, uint64_t pointer_at, uint64_t count,
                               uint64_t stride_at, unsigned least_stride, const char *what) {
    uint64_t stride = binary_number(file, stride_at, 1);
    if (stride < least_stride)
        binary_refuse(file, stride_at, "%s need %u bytes each, not %" PRIu64, what, least_stride,
                      stride);
    uint64_t start = binary_pointer(file, pointer_at, count, stride, what);
    return (struct array){start, start + count * stride, count, stride};
}

/* Most sections start with an array's pointer, count and stride. */
static struct array read_items(struct binary_file *file, uint64_t section, unsigned least_stride,
                               const char *what) {
    return read_array(file, section, binary_number(file, section + 8, 4), section + 12,
                      least_stride, what);
}

/* The string that meta.db points at from `offset`; 0 for a null pointer. */
static symbol read_string(struct version4 *reader, uint64_t offset) {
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

static const char *read_text(struct version4 *reader, uint64_t offset) {
    symbol text = read_string(reader, offset);
    return symbol_text(&reader->trace->texts, text);
}

/* meta.db's tree of contexts: entry points, functions, loops, lines and instructions. */

enum { CONTEXTS_AT = 72 };
enum { CHILDREN_AT = 8, ID_AT = 16, FLAGS_AT = 20, RELATION_AT, TYPE_AT, WORDS_AT };
enum { ENTRY_NAME_AT = 24, FIXED_SIZE = 32, WORD_SIZE = 8 };
enum { HAS_FUNCTION = 1, HAS_LINE = 2, HAS_ADDRESS = 4 };
enum { RELATION_NESTED, RELATION_CALLED, RELATION_INLINED };
enum { TYPE_FUNCTION, TYPE_LOOP };
enum { FUNCTION_MODULE_AT = 8, FUNCTION_FILE_AT = 24, FUNCTION_SIZE = 36, PATH_AT = 8 };

/* The children of one context that are still to be read. */
struct siblings {
    uint64_t next, end;
    uint32_t frame;
    bool in_loop;
};

static struct siblings children_of(struct version4 *reader, uint64_t context, uint32_t frame,
                                   bool in_loop) {
    uint64_t size = binary_number(reader->meta, context, 8);
    uint64_t start =
        binary_pointer(reader->meta, context + CHILDREN_AT, size, 1, "a context's children");
    return (struct siblings){start, start + size, frame, in_loop};
}

/* Since no id may come twice, the walk ends whatever the pointers say. */
static void claim_id(struct version4 *reader, uint64_t context, uint32_t frame, uint32_t adds_to) {
    uint64_t id = binary_number(reader->meta, context + ID_AT, 4);
    if (id == 0)
        binary_refuse(reader->meta, context + ID_AT, "a context has the reserved id 0");
    if (map_get(&reader->database->frame_of_id, id) != NO_INDEX)
        binary_refuse(reader->meta, context,
                      "context %" PRIu64 " is reached twice: the tree has a cycle or repeats an id",
                      id);
    map_put(&reader->database->frame_of_id, id, frame);
    if (adds_to)
        map_put(&reader->adds_to, id, adds_to);
}

static symbol read_path(struct version4 *reader, uint64_t offset, const char *what) {
    if (binary_number(reader->meta, offset, 8) == 0)
        return 0;
    return read_string(reader,
                       binary_pointer(reader->meta, offset, 1, PATH_AT + 8, what) + PATH_AT);
}

static uint32_t read_procedure(struct version4 *reader, uint64_t context, uint64_t flags) {
    if (!(flags & HAS_FUNCTION) || binary_number(reader->meta, context + FIXED_SIZE, 8) == 0)
        return trace_add_procedure(reader->trace, 0, 0, 0);
    uint64_t function =
        binary_pointer(reader->meta, context + FIXED_SIZE, 1, FUNCTION_SIZE, "a function");
    symbol name = read_string(reader, function);
    symbol file = read_path(reader, function + FUNCTION_FILE_AT, "a source file");
    symbol module = read_path(reader, function + FUNCTION_MODULE_AT, "a module");
    return trace_add_procedure(reader->trace, name, file, module);
}

/* Reads the next of `siblings`, and returns its children. */
static struct siblings read_context(struct version4 *reader, struct siblings *siblings) {
    struct binary_file *meta = reader->meta;
    uint64_t context = siblings->next, room = siblings->end - context;
    uint64_t words = room < FIXED_SIZE ? 0 : binary_number(meta, context + WORDS_AT, 1);
    if (room < FIXED_SIZE + words * WORD_SIZE)
        binary_refuse(meta, context, "a context runs past the end of its parent's children");
    siblings->next += FIXED_SIZE + words * WORD_SIZE;

    uint64_t flags = binary_number(meta, context + FLAGS_AT, 1);
    uint64_t relation = binary_number(meta, context + RELATION_AT, 1);
    uint64_t type = binary_number(meta, context + TYPE_AT, 1);
    unsigned needed =
        (flags & HAS_FUNCTION ? 1 : 0) + (flags & HAS_LINE ? 2 : 0) + (flags & HAS_ADDRESS ? 2 : 0);
    if (words < needed)
        binary_refuse(meta, context + WORDS_AT, "a context's flags need %u words, not %" PRIu64,
                      needed, words);
    if (relation > RELATION_INLINED)
        binary_refuse(meta, context + RELATION_AT, "unknown relation %" PRIu64, relation);

    uint32_t frame = siblings->frame;
    if (type == TYPE_FUNCTION || relation == RELATION_CALLED)
        frame = trace_add_frame(reader->trace, frame, read_procedure(reader, context, flags),
                                relation != RELATION_CALLED);
    bool in_loop = type == TYPE_LOOP || (siblings->in_loop && relation != RELATION_CALLED);
    bool is_call = relation != RELATION_NESTED;
    reader->trace->loops.has_loops |= type == TYPE_LOOP;
    claim_id(reader, context, frame,
             (is_call ? ADDS_TO_TOTAL : 0) |
                 (in_loop && (is_call || !siblings->in_loop) ? ADDS_TO_LOOPS : 0));
    return children_of(reader, context, frame, in_loop);
}

/* Pre-releases that also call themselves 4.0 start the section with a size, not a pointer. */
static struct array read_entry_points(struct binary_file *meta) {
    uint64_t section = read_section(meta, CONTEXTS_AT, 11);
    uint64_t size = binary_number(meta, CONTEXTS_AT - 8, 8),
             first = binary_number(meta, section, 8);
    if (first < section || first - section > size)
        binary_refuse(meta, section,
                      "the entry points lie outside their section: the file is corrupt, or in a "
                      "pre-release layout that is not supported");
    return read_array(meta, section, binary_number(meta, section + 8, 2), section + 10, FIXED_SIZE,
                      "the entry points");
}

static void read_contexts(struct version4 *reader) {
    struct array entries = read_entry_points(reader->meta);
    VEC(struct siblings) pending = {0};
    for (uint64_t entry = entries.start; entry < entries.end; entry += entries.stride) {
        uint32_t frame = trace_add_root(reader->trace, read_string(reader, entry + ENTRY_NAME_AT));
        claim_id(reader, entry, frame, ADDS_TO_TOTAL);
        VEC_PUSH(reader->scratch, pending, children_of(reader, entry, frame, false));
        while (pending.count) {
            struct siblings *siblings = &VEC_LAST(pending);
            if (siblings->next == siblings->end) {
                pending.count--;
                continue;
            }
            struct siblings children = read_context(reader, siblings);
            VEC_PUSH(reader->scratch, pending, children);
        }
    }
}

/* The ranks: trace.db lists them, profile.db identifies them, meta.db names the parts. */

enum { TRACES_AT = 24, KIND_NAMES_AT = 40, TUPLE_AT = 32 };
enum { FIRST_RECORD_AT = 8, RECORDS_END_AT = 16 };
enum { IDENTIFIERS_AT = 8, IDENTIFIER_SIZE = 16, LOGICAL_ID_AT = 4 };
enum { MAX_IDENTIFIERS = 32, WIDEST_KIND = 32 };

struct listed_rank {
    const char *name;
    index_vec identifiers;
    uint32_t position;
    struct record_span span;
};

static string_vec read_kind_names(struct version4 *reader) {
    uint64_t section = read_section(reader->meta, KIND_NAMES_AT, 9);
    uint64_t count = binary_number(reader->meta, section + 8, 1);
    uint64_t start = binary_pointer(reader->meta, section, count, 8, "the names of identifiers");
    string_vec names = {0};
    for (uint64_t at = start; at < start + count * 8; at += 8)
        VEC_PUSH(reader->scratch, names,
                 text_on_one_line(reader->scratch, read_text(reader, at), WIDEST_KIND));
    return names;
}

static void read_tuple(struct version4 *reader, uint64_t profile, const string_vec *kinds,
                       struct listed_rank *rank) {
    struct binary_file *file = reader->profiles;
    uint64_t tuple = binary_pointer(file, profile + TUPLE_AT, 1, IDENTIFIERS_AT, "a rank's name");
    uint64_t count = binary_number(file, tuple, 2);
    if (count == 0 || count > MAX_IDENTIFIERS)
        binary_refuse(file, tuple, "a rank cannot have %" PRIu64 " identifiers", count);
    for (uint64_t at = 0; at < count; at++) {
        uint64_t identifier = tuple + IDENTIFIERS_AT + at * IDENTIFIER_SIZE;
        uint64_t kind = binary_number(file, identifier, 1);
        if (kind >= kinds->count)
            binary_refuse(file, identifier, "meta.db has no name for identifier %" PRIu64, kind);
        uint32_t value = (uint32_t)binary_number(file, identifier + LOGICAL_ID_AT, 4);
        const char *word = kinds->items[kind];
        VEC_PUSH(reader->scratch, rank->identifiers, value);
        rank->name = arena_format(reader->scratch, "%s%s%s %u", at ? rank->name : "", at ? " " : "",
                                  word, value);
        if (text_is_among(word, "RANK THREAD"))
            map_put(text_equal(word, "RANK") ? &reader->processes : &reader->threads, value, 0);
    }
}

static struct record_span read_span(struct binary_file *file, uint64_t trace) {
    uint64_t start = binary_number(file, trace + FIRST_RECORD_AT, 8);
    uint64_t end = binary_number(file, trace + RECORDS_END_AT, 8);
    if (end < start || end > file->size)
        binary_refuse(file, trace + FIRST_RECORD_AT,
                      "records cannot lie from offset %" PRIu64 " to %" PRIu64, start, end);
    binary_pointer(file, trace + FIRST_RECORD_AT, end - start, 1, "a rank's records");
    return (struct record_span){file->path, start, end, RECORD_SIZE};
}

/* Forked processes can share all their identifiers; they keep the order of the file. */
static int by_identifiers(const void *left, const void *right) {
    const struct listed_rank *a = left, *b = right;
    for (uint32_t at = 0; at < smaller(a->identifiers.count, b->identifiers.count); at++)
        if (a->identifiers.items[at] != b->identifiers.items[at])
            return ORDER(a->identifiers.items[at], b->identifiers.items[at]);
    return FIRST_ORDER(ORDER(a->identifiers.count, b->identifiers.count),
                       ORDER(a->position, b->position));
}

static void read_ranks(struct version4 *reader, struct array profiles) {
    struct binary_file *file = reader->traces;
    string_vec kinds = read_kind_names(reader);
    uint64_t section = read_section(file, TRACES_AT, 13), record_bytes = 0;
    struct array traces = read_items(file, section, 24, "the traces");
    if (traces.count == 0)
        binary_refuse(file, section + 8, "there are no ranks; hpcrun -t records a trace");
    VEC(struct listed_rank) ranks = {0};
    for (uint64_t trace = traces.start; trace < traces.end; trace += traces.stride) {
        uint64_t profile = binary_number(file, trace, 4);
        if (profile == 0 || profile >= profiles.count)
            binary_refuse(file, trace, "profile.db has no rank with index %" PRIu64, profile);
        struct listed_rank rank = {.position = ranks.count, .span = read_span(file, trace)};
        record_bytes += rank.span.end - rank.span.start;
        if (record_bytes > file->size)
            binary_refuse(file, trace + FIRST_RECORD_AT, "the ranks' records overlap");
        read_tuple(reader, profiles.start + profile * profiles.stride, &kinds, &rank);
        VEC_PUSH(reader->scratch, ranks, rank);
    }
    VEC_SORT(ranks, by_identifiers);
    reader->trace->hybrid = reader->processes.count > 1 && reader->threads.count > 1;
    VEC_EACH (rank, ranks)
        add_rank(reader->database, file, arena_copy_text(reader->trace->arena, rank->name),
                 rank->span);
}

/* The time in loops: meta.db describes the metrics, and profile.db's first profile holds
 * their sums over all ranks. */

enum { METRICS_AT = 56, STATISTIC_STRIDE_AT = 14 };
enum { STATISTICS_AT = 16, STATISTIC_COUNT_AT = 26 };
enum { FORMULA_AT = 8, COMBINATION_AT = 16, STATISTIC_ID_AT = 18, STATISTIC_SIZE = 20 };
enum { COMBINED_BY_SUM = 0 };
enum { VALUES_AT = 8, VALUE_SIZE = 10, CONTEXT_COUNT_AT = 16, INDEX_AT = 24, CONTEXT_SIZE = 12 };

/* The id of the plain sum of the metric's "function" values, or NO_INDEX. */
static uint32_t find_function_sum(struct version4 *reader, uint64_t section, uint64_t metric) {
    struct binary_file *meta = reader->meta;
    struct array all = read_array(meta, metric + STATISTICS_AT,
                                  binary_number(meta, metric + STATISTIC_COUNT_AT, 2),
                                  section + STATISTIC_STRIDE_AT, STATISTIC_SIZE, "statistics");
    for (uint64_t at = all.start; at < all.end; at += all.stride)
        if (text_equal(read_text(reader, binary_pointer(meta, at, 1, 8, "a scope")), "function") &&
            text_equal(read_text(reader, at + FORMULA_AT), "$$") &&
            binary_number(meta, at + COMBINATION_AT, 1) == COMBINED_BY_SUM)
            return (uint32_t)binary_number(meta, at + STATISTIC_ID_AT, 2);
    return NO_INDEX;
}

/* Names the first metric of time, and returns the id of its sums; NO_INDEX if there is none. */
static uint32_t choose_metric(struct version4 *reader) {
    if (binary_number(reader->meta, METRICS_AT, 8) == 0)
        return NO_INDEX;
    uint64_t section = read_section(reader->meta, METRICS_AT, STATISTIC_STRIDE_AT + 1);
    struct array metrics = read_items(reader->meta, section, 28, "the metrics");
    for (uint64_t metric = metrics.start; metric < metrics.end; metric += metrics.stride) {
        const char *name = read_text(reader, metric);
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

static void read_loop_metric(struct version4 *reader, uint64_t summary_profile) {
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
    uint64_t contexts = binary_pointer(file, summary_profile + INDEX_AT, count, CONTEXT_SIZE,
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

void read_version_4(struct database *database) {
    struct arena *scratch = arena_child(database->arena);
    struct version4 reader = {.database = database,
                              .trace = database->trace,
                              .scratch = scratch,
                              .strings.arena = scratch,
                              .adds_to.arena = scratch,
                              .processes.arena = scratch,
                              .threads.arena = scratch};
    reader.trace->format = TRACE_VERSION_4;
    reader.meta = open_database_file(&reader, "meta.db", "meta", "_meta.db");
    reader.profiles = open_database_file(&reader, "profile.db", "prof", "_prof.db");
    reader.traces = open_database_file(&reader, "trace.db", "trce", "trace.db");
    /* meta.db is the call tree, and its pointers lead everywhere: hold all of it. */
    binary_bytes(reader.meta, 0, reader.meta->size);
    read_contexts(&reader);
    struct array profiles = read_items(
        reader.profiles, read_section(reader.profiles, PROFILES_AT, 13), 40, "the profiles");
    read_ranks(&reader, profiles);
    read_loop_metric(&reader, profiles.start);
    arena_destroy(scratch);
}
