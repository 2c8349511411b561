/* One DML script for all the compute() calls of a program. */
#include <unistd.h>

#include "session/python_parts.h"

/* SystemDS takes some seconds to compile so many. */
enum { MOST_LINES = 4000 };
#define COUNTER "compute"

struct group {
    const struct compute *slowest;
    uint32_t count;
    double seconds;
    bool is_left_out;
};

typedef VEC(struct group) group_vec;

/* The variable that has a name at present. */
struct holder {
    const char *type;
    uint32_t line, last_use; /* counted through all computes */
};

struct joining {
    struct journal *journal;
    struct arena *arena;
    struct writer *head, *body; /* a source() may not stand in a loop */
    index_vec head_frames, body_frames;
    struct symbols sources, names;
    VEC(struct holder) holders; /* by name */
    uint32_t lines_before, unnamed;
};

/* The same statements, and within a factor of two the same memory. */
static symbol shape_of(struct joining *joining, struct symbols *shapes,
                       const struct compute *compute) {
    struct arena *scratch = arena_child(joining->arena);
    struct dml_tokens tokens = tokens_of_compute(scratch, compute);
    struct writer *shape = writer_to_memory(scratch);
    write_integer(shape, ilogb(fmax(compute->peak_bytes, 1 << 20)));
    VEC_EACH (line, compute->lines)
        write_format(shape, " %u", frame_of_call(joining->journal, line->call));
    VEC_EACH (token, tokens.all)
        write_bytes(shape, tokens.text + token->start,
                    token->kind == DML_NUMBER ? 0 : token->length);
    symbol key = symbols_add(shapes, writer_text(shape));
    arena_destroy(scratch);
    return key;
}

static group_vec groups_of(struct joining *joining) {
    group_vec groups = {0};
    struct symbols shapes = symbols_create(joining->arena);
    VEC_EACH (compute, joining->journal->computes) {
        if (!compute->is_measured && !joining->journal->only_plans)
            continue;
        symbol shape = shape_of(joining, &shapes, compute);
        if (shape > groups.count)
            VEC_PUSH(joining->arena, groups, (struct group){compute});
        struct group *group = &groups.items[shape - 1];
        group->count++;
        group->seconds += compute->run_seconds;
        if (compute->run_seconds > group->slowest->run_seconds)
            group->slowest = compute;
    }
    ranked_vec by_time = {0};
    VEC_EACH (group, groups)
        VEC_PUSH(joining->arena, by_time,
                 (struct ranked){group->seconds, VEC_INDEX(groups, group)});
    VEC_SORT(by_time, heaviest_first);
    uint32_t lines = 0;
    VEC_EACH (ranked, by_time) {
        struct group *group = &groups.items[ranked->index];
        group->is_left_out = lines && lines + group->slowest->lines.count > MOST_LINES;
        lines += group->is_left_out ? 0 : group->slowest->lines.count;
    }
    return groups;
}

static bool is_usable_name(const char *name) {
    return is_ascii_letter(*name) && !name[identifier_length(name)] && !name_is_generated(name) &&
           !text_is_among(name, COUNTER " TRUE FALSE NaN Inf pi function externalFunction source "
                                        "setwd parfor ifdef implemented");
}

/* A name is free once its holder is dead, but SystemDS lets no loop change a variable's type. */
static const char *name_for(struct joining *joining, const struct compute *compute,
                            const struct generated_variable *variable) {
    bool has_name = is_usable_name(variable->name);
    if (!has_name && !variable->data && !compute->lines.items[variable->line - 1].outlives)
        return arena_format(joining->arena, "TMP0%u", ++joining->unnamed);
    const char *stem = has_name ? variable->name : variable->data ? "data" : "result";
    struct holder own = {variable->type, joining->lines_before + variable->line,
                         joining->lines_before + variable->last_use};
    for (uint32_t number = 1;; number++) {
        const char *name = number > 1 ? arena_format(joining->arena, "%s_%u", stem, number) : stem;
        symbol at = symbols_add(&joining->names, name);
        if (at > joining->holders.count)
            VEC_PUSH(joining->arena, joining->holders, (struct holder){own.type});
        struct holder *holder = &joining->holders.items[at - 1];
        if (text_equal(holder->type, own.type) && holder->line < own.line &&
            holder->last_use <= own.line) {
            *holder = own;
            return name;
        }
    }
}

static const char *metadata_of(struct arena *arena, const struct measured_size *size) {
    const char *shape =
        arena_format(arena, "rows=%" PRId64 " cols=%" PRId64, size->rows, size->cols);
    return size->is_frame || size->nonzeros < 0
               ? shape
               : arena_format(arena, "%s nnz=%" PRId64, shape, size->nonzeros);
}

static const struct python_input *input_at(const struct journal *journal, const char *path) {
    VEC_EACH (input, journal->inputs)
        if (text_equal(input->path, path))
            return input;
    return NULL;
}

void note_file_size(struct journal *journal, const char *line, const struct measured_size *size) {
    const char *start = strstr(line, "=read(\"");
    if (!start)
        return;
    start += strlen("=read(\"");
    const char *path = arena_copy(journal->arena, start, strcspn(start, "\""));
    bool is_stated = strstr(start, "rows=") || strstr(start, "\"scalar\"") || !strchr(start, '=') ||
                     access(arena_format(journal->arena, "%s.mtd", path), F_OK) == 0;
    if (!input_at(journal, path) && (size || !is_stated))
        VEC_PUSH(journal->arena, journal->inputs,
                 (struct python_input){path, size ? metadata_of(journal->arena, size)
                                                  : "rows=-1 cols=-1"});
}

/* What Python sent is read from a path of its own name, so that --input can give another size. */
static const char *path_for(struct journal *journal, const char *name,
                            const struct measured_size *size) {
    const char *metadata = metadata_of(journal->arena, size), *path = name;
    for (uint32_t number = 2; input_at(journal, path); number++) {
        if (input_at(journal, path)->is_sent &&
            text_equal(input_at(journal, path)->metadata, metadata))
            return path;
        path = arena_format(journal->arena, "%s_%u", name, number);
    }
    path = arena_copy_text(journal->arena, path);
    VEC_PUSH(journal->arena, journal->inputs, (struct python_input){path, metadata, true});
    return path;
}

static void add_line(struct joining *joining, const char *text, uint32_t call) {
    bool is_source = text_starts_with(text, "source(");
    if (is_source && symbols_find(&joining->sources, text, strlen(text)))
        return;
    if (is_source)
        symbols_add(&joining->sources, text);
    write_format(is_source ? joining->head : joining->body, "%s\n", text);
    index_vec *frames = is_source ? &joining->head_frames : &joining->body_frames;
    VEC_PUSH(joining->journal->arena, *frames, frame_of_call(joining->journal, call));
}

/* The API's stand-ins for a path all start alike. `variable` is the last one before it. */
static const char *path_in_place_of(struct joining *joining, const char *text, bool is_read,
                                    const struct generated_variable *variable, const char *name) {
    if (!variable || !text_starts_with(text, "'./tmp"))
        return text;
    if (is_read && variable->data)
        return arena_format(joining->arena, "\"%s\"",
                            path_for(joining->journal, name, variable->data));
    return arena_format(joining->arena, "\"%s to Python\"%s", name,
                        text_is_among(variable->type, "Matrix Frame") ? ", format=\"binary\"" : "");
}

/* Up to `end`, the first line that is not wanted. */
static void add_compute(struct joining *joining, const struct compute *compute, uint32_t end) {
    struct dml_tokens tokens = tokens_of_compute(joining->arena, compute);
    const char **names = NEW_ARRAY(joining->arena, const char *, compute->variables.count + 1);
    const char **name = &names[compute->variables.count];
    struct writer *renamed = writer_to_memory(joining->arena),
                  *operands = writer_to_memory(joining->arena);
    const struct generated_variable *last = NULL;
    uint32_t copied = 0;
    for (const struct dml_token *token = tokens.all.items; token->kind != DML_END; token++) {
        const struct generated_variable *variable = variable_at(compute, &tokens, token);
        const char *text = dml_token_text(joining->arena, &tokens, token);
        if (variable && variable->line) {
            name = &names[(last = variable) - compute->variables.items];
            text = *name = *name ? *name : name_for(joining, compute, variable);
        } else if (token->kind == DML_STRING && token->line == token->last_line) {
            text = path_in_place_of(joining, text, last && last->line == token->line, last, *name);
        }
        if (variable && token->line == end && variable->line < end &&
            !strstr(writer_text(operands), arena_format(joining->arena, " %s\"", variable->key)))
            write_format(operands, "write(%s, \"" OPERAND_PATH "%s\");", text, variable->key);
        write_bytes(renamed, tokens.text + copied, token->start - copied);
        write_text(renamed, text);
        copied = token->start + token->length;
    }
    write_text(renamed, tokens.text + copied);
    char *rest = writer_take(renamed, joining->arena);
    for (uint32_t line = 1; line < end; line++) {
        note_file_size(joining->journal, compute->lines.items[line - 1].text, NULL);
        add_line(joining, strsep(&rest, "\n"), compute->lines.items[line - 1].call);
    }
    if (operands->length)
        add_line(joining, writer_text(operands), compute->lines.items[end - 1].call);
    joining->lines_before += compute->lines.count;
}

struct joined_script join_computes(struct journal *journal, struct broken_compute broken) {
    struct arena *arena = arena_child(journal->arena);
    struct joining joining = {journal,
                              arena,
                              writer_to_memory(arena),
                              writer_to_memory(arena),
                              .sources = symbols_create(arena),
                              .names = symbols_create(arena)};
    struct joined_script script = {0};
    group_vec groups = groups_of(&joining);
    VEC_EACH (group, groups) {
        /* Even a loop of one trip keeps the compiler from sharing work between two computes. */
        bool is_loop = group->count > 1 || groups.count > 1 || broken.line;
        const struct compute *compute = group->slowest;
        script.left_out += group->is_left_out ? group->count : 0;
        if (group->is_left_out)
            continue;
        if (is_loop)
            add_line(&joining, arena_format(arena, "for (" COUNTER " in 1:%u) {", group->count),
                     compute->call);
        add_compute(&joining, compute, compute->lines.count + 1);
        if (is_loop)
            add_line(&joining, "}", compute->call);
    }
    if (broken.line)
        add_compute(&joining, broken.compute, broken.line);
    script.text =
        arena_format(journal->arena, "%s%s", writer_text(joining.head), writer_text(joining.body));
    script.frames = joining.head_frames;
    VEC_EACH (frame, joining.body_frames)
        VEC_PUSH(journal->arena, script.frames, *frame);
    arena_destroy(arena);
    return script;
}
