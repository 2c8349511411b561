/* meta.db's tree of contexts: entry points, functions, loops, lines and instructions. */
#include <inttypes.h>

#include "hpctoolkit/version4.h"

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
    return read_array(meta, section,
                      (struct array_layout){8, 2, 10, FIXED_SIZE, "the entry points"});
}

void read_contexts(struct version4 *reader) {
    struct array entries = read_entry_points(reader->meta);
    VEC(struct siblings) pending = {0};
    for (uint64_t at = 0; at < entries.count; at++) {
        uint64_t entry = entries.start + at * entries.stride;
        uint32_t procedure =
            trace_add_procedure(reader->trace, read_string(reader, entry + ENTRY_NAME_AT), 0, 0);
        uint32_t frame = trace_add_frame(reader->trace, NO_INDEX, procedure, false);
        claim_id(reader, entry, frame, ADDS_TO_TOTAL);
        VEC_PUSH(reader->scratch, pending, children_of(reader, entry, frame, false));
        while (pending.count) {
            if (VEC_LAST(pending).next == VEC_LAST(pending).end) {
                pending.count--;
                continue;
            }
            struct siblings children = read_context(reader, &VEC_LAST(pending));
            VEC_PUSH(reader->scratch, pending, children);
        }
    }
}
