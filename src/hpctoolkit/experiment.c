/* experiment.xml: version 2's call tree, with its names and metrics. */
#include <expat.h>

#include "hpctoolkit/reader.h"

enum { CHUNK_SIZE = 1 << 16, NS_PER_SECOND = 1000000000 };

/* What an open element passes on to those inside it. */
struct scope {
    uint32_t frame;
    bool in_tree, in_loop, is_statement;
};

struct experiment {
    struct database *database;
    struct trace *trace;
    struct arena *scratch;
    struct diagnostics diagnostics;
    XML_Parser parser;
    VEC(struct scope) scopes;
    struct map procedures, files, modules; /* from id to symbol */
    struct map time_metrics;               /* the ids of the chosen metric's columns */
    const char *element, **attributes;
    struct outcome outcome;
};

#define REFUSE(reader, ...)                                                                        \
    refuse_at(&(reader)->diagnostics, (uint32_t)XML_GetCurrentLineNumber((reader)->parser),        \
              __VA_ARGS__)

static const char *attribute(const struct experiment *reader, const char *name) {
    for (const char **pair = reader->attributes; *pair; pair += 2)
        if (text_equal(pair[0], name))
            return pair[1];
    return NULL;
}

static const char *required(const struct experiment *reader, const char *name) {
    const char *value = attribute(reader, name);
    if (!value)
        REFUSE(reader, "<%s> lacks its attribute %s", reader->element, name);
    return value;
}

static uint64_t required_number(const struct experiment *reader, const char *name) {
    const char *text = required(reader, name);
    int64_t value;
    if (!parse_integer(text, strlen(text), &value))
        REFUSE(reader, "attribute %s of <%s> is not a whole number", name, reader->element);
    return (uint64_t)value;
}

static void read_root(struct experiment *reader) {
    if (!text_equal(reader->element, "HPCToolkitExperiment"))
        REFUSE(reader, "this is no HPCToolkit experiment");
    const char *version = required(reader, "version");
    if (!text_starts_with(version, "2.") || !is_digit(version[2]))
        REFUSE(reader, "unknown version '%.20s'; 2.0 to 2.2 are read", version);
    if (strcmp(version, "2.2") < 0)
        reader->database->ns_per_tick = 1000;
}

static void read_time_unit(struct experiment *reader) {
    uint64_t per_second = required_number(reader, "u");
    if (per_second == 0 || NS_PER_SECOND % per_second)
        REFUSE(reader, "a tick of 1/%" PRIu64 " s is no whole number of nanoseconds", per_second);
    reader->database->ns_per_tick = (int64_t)(NS_PER_SECOND / per_second);
}

static void read_name(struct experiment *reader, struct map *table) {
    map_put(table, required_number(reader, "i"),
            symbols_add(&reader->trace->texts, required(reader, "n")));
}

/* A column is "NAME:Sum (E)", "NAME.[PROCESS,THREAD] (E)" or "NAME (E)". Any other statistic, such
 * as "NAME:Max (E)", cannot be added up. */
static const char *summable_metric(struct arena *arena, const char *column) {
    static const char *const endings[] = {":Sum", ".[", " (E)"};
    if (contains_any(column, WORD_LIST(":Mean", ":StdDev", ":CfVar", ":Min", ":Max", ":Num")))
        return NULL;
    const char *end = NULL;
    for (size_t at = 0; at < COUNT_OF(endings) && !end; at++)
        end = strstr(column, endings[at]);
    return arena_copy(arena, column, end ? (size_t)(end - column) : strlen(column));
}

static void read_metric(struct experiment *reader) {
    struct loop_metric *loops = &reader->trace->loops;
    const char *type = attribute(reader, "t");
    if (!type || !text_equal(type, "exclusive"))
        return;
    const char *name = summable_metric(reader->trace->arena, required(reader, "n"));
    if (name && !loops->name && is_time_metric(name))
        loops->name = name;
    if (name && loops->name && text_equal(name, loops->name))
        map_put(&reader->time_metrics, required_number(reader, "i"), 1);
}

static void read_metric_value(struct experiment *reader, const struct scope *statement) {
    if (map_get(&reader->time_metrics, required_number(reader, "n")) == NO_INDEX)
        return;
    double value;
    const char *rest = parse_decimal(required(reader, "v"), &value);
    if (!rest || *rest || value < 0)
        REFUSE(reader, "attribute v of <M> is not a time");
    reader->trace->loops.total += value;
    reader->trace->loops.in_loops += statement->in_loop ? value : 0;
}

static symbol optional_name(const struct experiment *reader, const struct map *table,
                            const char *name) {
    uint32_t found =
        attribute(reader, name) ? map_get(table, required_number(reader, name)) : NO_INDEX;
    return found == NO_INDEX ? 0 : found;
}

static void read_frame(struct experiment *reader, struct scope *scope, bool inlined) {
    uint64_t id = required_number(reader, "n");
    symbol name = map_get(&reader->procedures, id);
    if (name == NO_INDEX)
        REFUSE(reader, "procedure %" PRIu64 " is not in the table of procedures", id);
    uint32_t procedure =
        trace_add_procedure(reader->trace, name, optional_name(reader, &reader->files, "f"),
                            optional_name(reader, &reader->modules, "lm"));
    scope->frame = trace_add_frame(reader->trace, scope->frame, procedure, inlined);
    scope->in_loop &= inlined;
}

static void read_call_path_id(struct experiment *reader, uint32_t frame) {
    uint64_t id = required_number(reader, "it");
    if (frame == NO_INDEX)
        frame =
            trace_add_root(reader->trace, symbols_add(&reader->trace->texts, UNKNOWN_PROCEDURE));
    uint32_t earlier = map_get(&reader->database->frame_of_id, id);
    if (earlier != NO_INDEX && earlier != frame)
        REFUSE(reader, "call path %" PRIu64 " is defined twice", id);
    map_put(&reader->database->frame_of_id, id, frame);
}

static void read_tree_element(struct experiment *reader, struct scope *scope) {
    const char *element = reader->element;
    if (text_equal(element, "M")) {
        if (scope->is_statement)
            read_metric_value(reader, scope);
        return;
    }
    if (text_equal(element, "PF") || text_equal(element, "Pr"))
        read_frame(reader, scope, text_equal(element, "Pr"));
    else if (text_equal(element, "L"))
        scope->in_loop = reader->trace->loops.has_loops = true;
    scope->is_statement = text_equal(element, "S");
    if (attribute(reader, "it"))
        read_call_path_id(reader, scope->frame);
}

static void read_element(void *argument) {
    struct experiment *reader = argument;
    const char *element = reader->element;
    struct scope scope = VEC_LAST(reader->scopes);
    if (reader->scopes.count == 1)
        read_root(reader);
    else if (scope.in_tree)
        read_tree_element(reader, &scope);
    else if (text_equal(element, "SecCallPathProfileData"))
        scope.in_tree = true;
    else if (text_equal(element, "Procedure"))
        read_name(reader, &reader->procedures);
    else if (text_equal(element, "File"))
        read_name(reader, &reader->files);
    else if (text_equal(element, "LoadModule"))
        read_name(reader, &reader->modules);
    else if (text_equal(element, "Metric"))
        read_metric(reader);
    else if (text_equal(element, "TraceDB") && attribute(reader, "u"))
        read_time_unit(reader);
    VEC_PUSH(reader->scratch, reader->scopes, scope);
}

/* A failure must not jump through expat: it stops the parser, and is raised again outside. */
static void run_handler(struct experiment *reader, void (*handler)(void *)) {
    if (reader->outcome.failure == FAILURE_NONE &&
        !arena_run(reader->scratch, handler, reader, &reader->outcome))
        XML_StopParser(reader->parser, XML_FALSE);
}

static void on_start(void *context, const char *element, const char **attributes) {
    struct experiment *reader = context;
    reader->element = element;
    reader->attributes = attributes;
    run_handler(reader, read_element);
}

static void on_end(void *context, const char *element) {
    struct experiment *reader = context;
    (void)element;
    if (reader->outcome.failure == FAILURE_NONE)
        reader->scopes.count--;
}

static void refuse_entity(void *argument) {
    const struct experiment *reader = argument;
    REFUSE(reader, "it declares an entity, which HPCToolkit never does");
}

static void on_entity(void *context, const char *name, int is_parameter, const char *value,
                      int length, const char *base, const char *system_id, const char *public_id,
                      const char *notation) {
    (void)name, (void)is_parameter, (void)value, (void)length;
    (void)base, (void)system_id, (void)public_id, (void)notation;
    run_handler(context, refuse_entity);
}

static void free_parser(void *parser) {
    XML_ParserFree(parser);
}

static void parse_file(struct experiment *reader, struct binary_file *file) {
    uint64_t offset = 0;
    do {
        uint64_t length = file->size - offset < CHUNK_SIZE ? file->size - offset : CHUNK_SIZE;
        const char *bytes = (const char *)binary_bytes(file, offset, length);
        offset += length;
        if (XML_Parse(reader->parser, bytes, (int)length, offset == file->size) == XML_STATUS_OK)
            continue;
        if (reader->outcome.failure != FAILURE_NONE)
            arena_fail(reader->scratch, reader->outcome.failure, "%s", reader->outcome.message);
        enum XML_Error error = XML_GetErrorCode(reader->parser);
        bool is_cut = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN;
        XML_Index at = XML_GetCurrentByteIndex(reader->parser);
        REFUSE(reader, "offset %lld: %s", at < 0 ? 0 : (long long)at,
               is_cut ? "cut short" : XML_ErrorString(error));
    } while (offset < file->size);
}

void read_experiment(struct database *database) {
    struct arena *scratch = arena_child(database->arena);
    struct binary_file *file =
        binary_open(scratch, database_path(database, "experiment.xml"), true);
    struct experiment reader = {.database = database,
                                .trace = database->trace,
                                .scratch = scratch,
                                .diagnostics = {.arena = scratch, .file = file->path},
                                .parser = XML_ParserCreate(NULL),
                                .procedures.arena = scratch,
                                .files.arena = scratch,
                                .modules.arena = scratch,
                                .time_metrics.arena = scratch};
    if (!reader.parser)
        arena_fail(scratch, FAILURE_MEMORY, "out of memory");
    arena_on_destroy(scratch, free_parser, reader.parser);
    VEC_PUSH(scratch, reader.scopes, (struct scope){.frame = NO_INDEX});
    /* With no handler for external entities, expat opens no other file. */
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetEntityDeclHandler(reader.parser, on_entity);
    parse_file(&reader, file);
    arena_destroy(scratch);
}
