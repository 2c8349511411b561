#include "analysis/project/project.h"

/* Recursion may make ever new paths. */
enum { MOST_VISITS = 5000, MOST_PIECES = 16 };

const char *spell_text(struct arena *arena, dml_text text) {
    if (text.count == 1 && text.items[0].kind == PIECE_LITERAL)
        return text.items[0].text;
    const char *spelt = "";
    VEC_EACH (piece, text) {
        const char *quote = piece->kind == PIECE_LITERAL ? "\"" : "";
        spelt = arena_format(arena, "%s%s%s%s%s", spelt, *spelt ? " + " : "",
                             piece->kind == PIECE_ARGUMENT ? "$" : quote, piece->text, quote);
    }
    return spelt;
}

static const char *value_of_argument(struct arena *arena, const struct project_file *file,
                                     const char *name) {
    for (uint32_t at = file->given.count; at-- > 0;)
        if (text_equal(file->given.items[at].name, name))
            return file->given.items[at].value;
    VEC_EACH (argument, file->dml->arguments) {
        const char *fallback = text_equal(argument->name, name) ? argument->fallback : NULL;
        if (fallback && (*fallback == '"' || *fallback == '\'') &&
            strchr(fallback + 1, *fallback) == fallback + strlen(fallback) - 1)
            return arena_copy(arena, fallback + 1, strlen(fallback) - 2);
    }
    return NULL;
}

const char *value_of_text(struct arena *arena, const struct project_file *file, dml_text text) {
    const char *value = "";
    VEC_EACH (piece, text) {
        const char *part = piece->kind == PIECE_LITERAL ? piece->text
                           : piece->kind == PIECE_ARGUMENT
                               ? value_of_argument(arena, file, piece->text)
                               : NULL;
        if (!part)
            return NULL;
        value = arena_format(arena, "%s%s", value, part);
    }
    /* Scripts use " " for a file that is not wanted. */
    return value[strspn(value, " ")] ? value : NULL;
}

bool has_parameter(dml_text text) {
    VEC_EACH (piece, text)
        if (piece->kind == PIECE_PARAMETER)
            return true;
    return false;
}

/* A function as one call from the main program reaches it. */
struct visit {
    struct routine routine;
    dml_bindings parameters;
    uint32_t call;
};

struct search {
    struct arena *arena;
    access_vec found;
    VEC(struct visit) visits;
    struct symbols visited, paths;
    struct map first_of_access; /* by file and access, in `found` */
};

static dml_text bound(struct arena *arena, dml_text text, dml_bindings parameters) {
    dml_text result = {0};
    VEC_EACH (piece, text) {
        dml_text value = {piece, 1};
        VEC_EACH (parameter, parameters)
            if (piece->kind == PIECE_PARAMETER && parameter->text.count &&
                text_equal(parameter->name, piece->text))
                value = parameter->text;
        VEC_EACH (part, value)
            VEC_PUSH(arena, result, *part);
    }
    return result.count > MOST_PIECES ? text : result;
}

static bool is_first_time(struct symbols *seen, const char *key) {
    uint32_t before = seen->entries.count;
    return symbols_add(seen, key) >= before;
}

static void add_visit(struct search *search, const struct visit *caller, uint32_t index) {
    struct arena *arena = search->arena;
    const struct dml_call *call = &caller->routine.file->dml->calls.items[index];
    struct visit visit = {caller->routine.file->callees[index],
                          .call = caller->call == NO_INDEX ? index : caller->call};
    if (!visit.routine.file || !links_of(visit.routine)->touches_files ||
        search->visits.count > MOST_VISITS)
        return;
    struct writer *key = writer_to_memory(arena);
    write_format(key, "%u %u %u", visit.call, visit.routine.file->index, visit.routine.function);
    VEC_EACH (parameter,
              visit.routine.file->dml->functions.items[visit.routine.function].defaults) {
        struct dml_binding binding = *parameter;
        VEC_EACH (passed, call->passed)
            if (passed->name ? text_equal(passed->name, binding.name)
                             : VEC_INDEX(call->passed, passed) == visit.parameters.count)
                binding.text = bound(arena, passed->text, caller->parameters);
        VEC_PUSH(arena, visit.parameters, binding);
        write_format(key, "\n%s", spell_text(arena, binding.text));
    }
    if (is_first_time(&search->visited, writer_text(key)))
        VEC_PUSH(arena, search->visits, visit);
}

static void add_access(struct search *search, const struct visit *visit, uint32_t index) {
    struct arena *arena = search->arena;
    const struct project_file *file = visit->routine.file;
    const struct dml_access *access = &file->dml->accesses.items[index];
    struct file_access found = {file, access, bound(arena, access->path, visit->parameters),
                                bound(arena, access->format, visit->parameters), visit->call};
    found.is_repeat =
        !is_first_time(&search->paths, arena_format(arena, "%u %u %s", file->index, index,
                                                    spell_text(arena, found.path)));
    uint32_t first = map_get(&search->first_of_access, map_pair(file->index, index));
    if (first == NO_INDEX)
        map_put(&search->first_of_access, map_pair(file->index, index), search->found.count);
    else if (!found.is_repeat)
        found.has_other_paths = search->found.items[first].has_other_paths = true;
    VEC_PUSH(arena, search->found, found);
}

access_vec accesses_of(struct arena *arena, const struct project_file *file) {
    struct search search = {arena, .visited = symbols_create(arena), .paths = symbols_create(arena),
                            .first_of_access.arena = arena};
    VEC_PUSH(arena, search.visits, (struct visit){{file, NO_INDEX}, .call = NO_INDEX});
    for (uint32_t next = 0; next < search.visits.count; next++) {
        struct visit visit = search.visits.items[next];
        VEC_EACH (access, links_of(visit.routine)->accesses)
            add_access(&search, &visit, *access);
        VEC_EACH (call, links_of(visit.routine)->calls)
            add_visit(&search, &visit, *call);
    }
    for (uint32_t at = 0; at < file->dml->accesses.count; at++) {
        struct visit uncalled = {routine_of(file, file->dml->accesses.items[at].statement),
                                 .call = NO_INDEX};
        if (map_get(&search.first_of_access, map_pair(file->index, at)) == NO_INDEX)
            add_access(&search, &uncalled, at);
    }
    return search.found;
}

/* Two scripts mean the same by $dir + "/X", but hardly by a bare $X. */
static const char *identity_of(struct arena *arena, const struct project_file *file,
                               dml_text path) {
    const char *value = value_of_text(arena, file, path);
    while (value && text_starts_with(value, "./"))
        value += 2;
    bool is_computed = false;
    VEC_EACH (piece, path)
        is_computed |= piece->kind == PIECE_CODE || piece->kind == PIECE_PARAMETER;
    return value || is_computed || path.count < 2 ? value : spell_text(arena, path);
}

shared_path_vec find_shared_paths(const struct project *project) {
    struct arena *arena = project->arena;
    shared_path_vec all = {0}, shared = {0};
    struct symbols paths = symbols_create(arena);
    VEC_EACH (at, project->files) {
        const struct project_file *file = *at;
        access_vec accesses =
            file->page && has_main_program(file->dml) ? accesses_of(arena, file) : (access_vec){0};
        VEC_EACH (found, accesses) {
            const char *path = identity_of(arena, file, found->path);
            symbol name = path ? symbols_add(&paths, path) : 0;
            if (!name)
                continue;
            if (name > all.count)
                VEC_PUSH(arena, all, (struct shared_path){path});
            struct shared_path *entry = &all.items[name - 1];
            file_vec *files = found->access->writes ? &entry->writers : &entry->readers;
            if (!files->count || VEC_LAST(*files) != file)
                VEC_PUSH(arena, *files, file);
        }
    }
    VEC_EACH (entry, all)
        if (entry->writers.count && entry->readers.count &&
            (entry->writers.count + entry->readers.count > 2 ||
             *entry->writers.items != *entry->readers.items))
            VEC_PUSH(arena, shared, *entry);
    return shared;
}
