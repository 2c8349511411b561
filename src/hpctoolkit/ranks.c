/* Version 4's ranks: trace.db lists them, profile.db identifies them, meta.db names the parts. */
#include <inttypes.h>

#include "base/text.h"
#include "hpctoolkit/version4.h"

enum { TRACES_AT = 24, KIND_NAMES_AT = 40, TUPLE_AT = 32 };
enum { FIRST_RECORD_AT = 8, RECORDS_END_AT = 16 };
enum { IDENTIFIERS_AT = 8, IDENTIFIER_SIZE = 16, LOGICAL_ID_AT = 4 };
enum { MAX_IDENTIFIERS = 32, WIDEST_KIND = 32 };

struct identifier {
    const char *kind;
    uint32_t value;
};

struct listed_rank {
    struct identifier *identifiers;
    uint32_t identifier_count, position;
    struct record_span span;
};

static string_vec read_kind_names(struct version4 *reader) {
    uint64_t section = read_section(reader->meta, KIND_NAMES_AT, 9);
    uint64_t count = binary_number(reader->meta, section + 8, 1);
    uint64_t start = binary_pointer(reader->meta, section, count, 8, "the names of identifiers");
    string_vec names = {0};
    for (uint64_t at = 0; at < count; at++) {
        const char *name = symbol_text(&reader->trace->texts, read_string(reader, start + at * 8));
        name = text_shorten(reader->scratch, text_printable(reader->scratch, name), WIDEST_KIND);
        VEC_PUSH(reader->scratch, names, name);
    }
    return names;
}

static void read_tuple(struct version4 *reader, uint64_t profile, const string_vec *kinds,
                       struct listed_rank *rank) {
    struct binary_file *file = reader->profiles;
    uint64_t tuple = binary_pointer(file, profile + TUPLE_AT, 1, IDENTIFIERS_AT, "a rank's name");
    uint64_t count = binary_number(file, tuple, 2);
    if (count == 0 || count > MAX_IDENTIFIERS)
        binary_refuse(file, tuple, "a rank cannot have %" PRIu64 " identifiers", count);
    rank->identifiers = NEW_ARRAY(reader->scratch, struct identifier, count);
    rank->identifier_count = (uint32_t)count;
    for (uint64_t at = 0; at < count; at++) {
        uint64_t identifier = tuple + IDENTIFIERS_AT + at * IDENTIFIER_SIZE;
        uint64_t kind = binary_number(file, identifier, 1);
        if (kind >= kinds->count)
            binary_refuse(file, identifier, "meta.db has no name for identifier %" PRIu64, kind);
        rank->identifiers[at] = (struct identifier){
            kinds->items[kind], (uint32_t)binary_number(file, identifier + LOGICAL_ID_AT, 4)};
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
    for (uint32_t at = 0; at < a->identifier_count && at < b->identifier_count; at++)
        if (a->identifiers[at].value != b->identifiers[at].value)
            return ORDER(a->identifiers[at].value, b->identifiers[at].value);
    if (a->identifier_count != b->identifier_count)
        return ORDER(a->identifier_count, b->identifier_count);
    return ORDER(a->position, b->position);
}

static bool takes_several_values(const struct listed_rank *ranks, size_t count, const char *kind) {
    const struct identifier *first = NULL;
    for (size_t rank = 0; rank < count; rank++) {
        for (uint32_t at = 0; at < ranks[rank].identifier_count; at++) {
            const struct identifier *identifier = &ranks[rank].identifiers[at];
            if (!text_equal(identifier->kind, kind))
                continue;
            if (first && first->value != identifier->value)
                return true;
            first = identifier;
        }
    }
    return false;
}

void read_ranks(struct version4 *reader, struct array profiles) {
    struct binary_file *file = reader->traces;
    string_vec kinds = read_kind_names(reader);
    uint64_t section = read_section(file, TRACES_AT, 13), record_bytes = 0;
    struct array traces =
        read_array(file, section, (struct array_layout){8, 4, 12, 24, "the traces"});
    if (traces.count == 0)
        binary_refuse(file, section + 8, "there are no ranks; hpcrun -t records a trace");
    struct listed_rank *ranks = NEW_ARRAY(reader->scratch, struct listed_rank, traces.count);
    for (uint32_t at = 0; at < traces.count; at++) {
        uint64_t trace = traces.start + at * traces.stride, profile = binary_number(file, trace, 4);
        if (profile == 0 || profile >= profiles.count)
            binary_refuse(file, trace, "profile.db has no rank with index %" PRIu64, profile);
        ranks[at] = (struct listed_rank){.position = at, .span = read_span(file, trace)};
        record_bytes += ranks[at].span.end - ranks[at].span.start;
        if (record_bytes > file->size)
            binary_refuse(file, trace + FIRST_RECORD_AT, "the ranks' records overlap");
        read_tuple(reader, profiles.start + profile * profiles.stride, &kinds, &ranks[at]);
    }
    sort_items(ranks, traces.count, sizeof *ranks, by_identifiers);
    reader->trace->hybrid = takes_several_values(ranks, traces.count, "RANK") &&
                            takes_several_values(ranks, traces.count, "THREAD");
    struct writer *name = writer_to_memory(reader->scratch);
    for (const struct listed_rank *rank = ranks; rank < ranks + traces.count; rank++) {
        for (uint32_t at = 0; at < rank->identifier_count; at++)
            write_format(name, "%s%s %u", at ? " " : "", rank->identifiers[at].kind,
                         rank->identifiers[at].value);
        add_rank(reader->database, file, writer_take(name, reader->trace->arena), rank->span);
    }
}
