/* The other end is python/explain_plan/journal.py. */
#include <jansson.h>

#include "session/python_parts.h"

struct reader {
    struct journal *journal;
    struct arena *arena;
    struct diagnostics diagnostics;
    uint32_t line;
    char *buffer;
    json_t *event;
};

static void require(const struct reader *reader, bool holds) {
    if (!holds)
        refuse_at(&reader->diagnostics, reader->line, "the journal of the program is damaged");
}

static const char *text_of(const struct reader *reader, const json_t *value) {
    return json_is_string(value) ? arena_copy_text(reader->arena, json_string_value(value)) : NULL;
}

static const char *required_text(const struct reader *reader, const json_t *value) {
    require(reader, json_is_string(value));
    return text_of(reader, value);
}

static json_t *member(const struct reader *reader, const char *key) {
    return json_object_get(reader->event, key);
}

static double number_in(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static int64_t integer_in(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

/* NO_INDEX for null. */
static uint32_t index_below(const struct reader *reader, const json_t *value, uint32_t count) {
    if (!json_is_integer(value))
        return NO_INDEX;
    require(reader, json_integer_value(value) >= 0 && json_integer_value(value) < count);
    return (uint32_t)json_integer_value(value);
}

static uint32_t call_in(const struct reader *reader, const char *key) {
    return index_below(reader, member(reader, key), reader->journal->calls.count);
}

uint32_t frame_at(struct journal *journal, struct location location, uint32_t caller) {
    struct frame frame = {location, caller};
    symbol key = symbols_intern(&journal->frame_keys, (const char *)&frame, sizeof frame);
    if (key > journal->frames.count)
        VEC_PUSH(journal->arena, journal->frames, frame);
    return key - 1;
}

static void on_file(struct reader *reader) {
    struct journal *journal = reader->journal;
    struct script_file file = {required_text(reader, member(reader, "name"))};
    size_t at;
    json_t *item;
    json_array_foreach(member(reader, "lines"), at, item)
        VEC_PUSH(reader->arena, file.lines, required_text(reader, item));
    json_array_foreach(member(reader, "functions"), at, item) {
        struct python_function function = {
            required_text(reader, json_array_get(item, 0)),
            {journal->modules.count, index_below(reader, json_array_get(item, 1), NO_INDEX),
             index_below(reader, json_array_get(item, 2), NO_INDEX)}};
        VEC_PUSH(reader->arena, journal->functions, function);
    }
    journal->name = journal->modules.count ? journal->name : file.path;
    VEC_PUSH(reader->arena, journal->modules, file);
}

static void on_call(struct reader *reader) {
    struct journal *journal = reader->journal;
    struct location location = {index_below(reader, member(reader, "file"), journal->modules.count),
                                (uint32_t)integer_in(reader->event, "first"),
                                (uint32_t)integer_in(reader->event, "last")};
    require(reader, location.file != NO_INDEX);
    uint32_t caller = call_in(reader, "caller");
    VEC_PUSH(
        reader->arena, journal->calls,
        (struct python_call){frame_at(journal, location, frame_of_call(journal, caller)), caller});
}

static int by_key(const void *left, const void *right) {
    return strcmp(((const struct generated_variable *)left)->key,
                  ((const struct generated_variable *)right)->key);
}

struct generated_variable *variable_keyed(const struct compute *compute, const char *key) {
    return compute->variables.count
               ? bsearch(&(struct generated_variable){key}, compute->variables.items,
                         compute->variables.count, sizeof *compute->variables.items, by_key)
               : NULL;
}

struct generated_variable *variable_at(const struct compute *compute,
                                       const struct dml_tokens *tokens,
                                       const struct dml_token *token) {
    if (token->kind != DML_NAME)
        return NULL;
    /* A function's parameter may be called V1 too. */
    bool is_parameter = token > tokens->all.items && token[1].kind == DML_ASSIGN &&
                        (token[-1].kind == '(' || token[-1].kind == ',');
    return is_parameter ? NULL
                        : variable_keyed(compute, dml_token_text(tokens->arena, tokens, token));
}

struct dml_tokens tokens_of_compute(struct arena *arena, const struct compute *compute) {
    struct writer *text = writer_to_memory(arena);
    VEC_EACH (line, compute->lines)
        write_format(text, "%s\n", line->text);
    return dml_tokenize(arena, writer_text(text));
}

/* The calls around `maker` that are not around `user` too. Callers come first in the journal. */
static uint32_t calls_left(const struct journal *journal, uint32_t maker, uint32_t user) {
    uint32_t count = 0;
    while (maker != NO_INDEX && maker != user) {
        if (user != NO_INDEX && user > maker) {
            user = journal->calls.items[user].caller;
        } else {
            maker = journal->calls.items[maker].caller;
            count++;
        }
    }
    return count;
}

static void trace_variables(const struct journal *journal, struct compute *compute) {
    struct arena *scratch = arena_child(journal->arena);
    struct dml_tokens tokens = tokens_of_compute(scratch, compute);
    VEC_EACH (token, tokens.all) {
        struct generated_variable *variable = variable_at(compute, &tokens, token);
        if (!variable || token->line > compute->lines.count)
            continue;
        variable->line = variable->line ? variable->line : token->line;
        variable->last_use = token->line;
        struct generated_line *maker = &compute->lines.items[variable->line - 1];
        uint32_t left =
            calls_left(journal, maker->call, compute->lines.items[token->line - 1].call);
        /* The last use of all hands it to Python, be that in the statement that built it. */
        left += !left && token->line == compute->lines.count && token->line != variable->line;
        maker->outlives = left > maker->outlives ? left : maker->outlives;
    }
    arena_destroy(scratch);
}

static struct generated_variable variable_in(struct reader *reader, const char *key,
                                             const json_t *item) {
    struct generated_variable variable = {arena_copy_text(reader->arena, key),
                                          required_text(reader, json_object_get(item, "name")),
                                          required_text(reader, json_object_get(item, "type")),
                                          .sent_bytes = number_in(item, "bytes")};
    bool is_frame = json_is_true(json_object_get(item, "is_frame"));
    if (json_object_get(item, "rows"))
        variable.data = NEW_WITH(
            reader->arena, struct measured_size, integer_in(item, "rows"), integer_in(item, "cols"),
            is_frame ? UNKNOWN : integer_in(item, "nonzeros"), UNKNOWN, is_frame);
    return variable;
}

static void take_java(struct reader *reader) {
    struct journal *journal = reader->journal;
    if (!journal->jar)
        journal->jar = text_of(reader, member(reader, "jar"));
    if (integer_in(reader->event, "cores") > 0)
        journal->machine = (struct machine){.heap = integer_in(reader->event, "heap"),
                                            .cores = integer_in(reader->event, "cores")};
}

static void on_compute(struct reader *reader, bool is_only_planned) {
    struct journal *journal = reader->journal;
    struct compute compute = {integer_in(reader->event, "tag"), call_in(reader, "call"),
                              is_only_planned ? NULL : text_of(reader, member(reader, "record"))};
    journal->only_plans |= is_only_planned;
    size_t at;
    const char *key;
    json_t *item;
    json_array_foreach(member(reader, "code"), at, item) {
        struct generated_line line = {
            required_text(reader, json_array_get(item, 0)),
            index_below(reader, json_array_get(item, 1), journal->calls.count)};
        require(reader, !strchr(line.text, '\n'));
        VEC_PUSH(reader->arena, compute.lines, line);
    }
    json_object_foreach(member(reader, "variables"), key, item)
        VEC_PUSH(reader->arena, compute.variables, variable_in(reader, key, item));
    VEC_SORT(compute.variables, by_key);
    trace_variables(journal, &compute);
    take_java(reader);
    VEC_PUSH(reader->arena, journal->computes, compute);
}

struct compute *compute_tagged(const struct journal *journal, int64_t tag) {
    /* Tags rise, but for the odd swap between threads. */
    for (uint32_t at = journal->computes.count; at-- > 0;)
        if (journal->computes.items[at].tag == tag)
            return &journal->computes.items[at];
    return NULL;
}

/* The events that tell how long Python waited for something. */
static void on_wait(struct reader *reader, const char *event, double seconds) {
    struct journal *journal = reader->journal;
    struct compute *compute = journal->computes.count ? &VEC_LAST(journal->computes) : NULL;
    if (text_equal(event, "start")) {
        take_java(reader);
        VEC_PUSH(reader->arena, journal->starts,
                 (struct java_start){call_in(reader, "call"), seconds});
    } else if (text_equal(event, "send")) {
        const char *key = required_text(reader, member(reader, "variable"));
        if (compute && variable_keyed(compute, key))
            variable_keyed(compute, key)->send_seconds += seconds;
    } else if (text_equal(event, "fetch") && compute) {
        compute->has_fetched = true;
        compute->fetch_seconds += seconds;
        compute->fetched_bytes += number_in(reader->event, "bytes");
    } else if (text_equal(event, "done") &&
               (compute = compute_tagged(journal, integer_in(reader->event, "tag")))) {
        compute->was_started = true;
        compute->seconds += seconds;
    }
}

static void take(struct reader *reader) {
    const char *event = json_string_value(member(reader, "event"));
    double seconds = number_in(reader->event, "seconds");
    require(reader, event);
    if (text_equal(event, "call"))
        on_call(reader);
    else if (text_equal(event, "file"))
        on_file(reader);
    else if (text_is_among(event, "compute plan"))
        on_compute(reader, text_equal(event, "plan"));
    else if (text_equal(event, "declined"))
        reader->journal->was_declined = true;
    else if (text_equal(event, "end"))
        reader->journal->end = (struct program_end){true,
                                                    json_is_true(member(reader, "is_interrupted")),
                                                    seconds,
                                                    text_of(reader, member(reader, "failure")),
                                                    call_in(reader, "call"),
                                                    integer_in(reader->event, "tag")};
    else
        on_wait(reader, event, seconds);
}

static void release(void *resource) {
    struct reader *reader = resource;
    json_decref(reader->event);
    free(reader->buffer);
}

struct journal *read_journal(struct arena *arena, const char *path, FILE *stream) {
    struct journal *journal =
        NEW_WITH(arena, struct journal, arena, "program", .names = symbols_create(arena),
                 .frame_keys = symbols_create(arena), .end.call = NO_INDEX);
    struct arena *scratch = arena_child(arena);
    struct reader *reader = NEW_WITH(scratch, struct reader, journal, arena, {arena, path});
    arena_on_destroy(scratch, release, reader);
    size_t room = 0;
    /* A program that is killed may leave half a line. */
    for (ssize_t length; (length = getline(&reader->buffer, &room, stream)) > 0 &&
                         reader->buffer[length - 1] == '\n';) {
        if (!reader->line++)
            continue;
        json_decref(reader->event);
        reader->event = json_loadb(reader->buffer, (size_t)length, JSON_ALLOW_NUL, NULL);
        take(reader);
    }
    arena_destroy(scratch);
    return journal;
}
