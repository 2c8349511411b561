#include "analysis/project/project.h"

#include "base/map.h"
#include "base/text.h"
#include "systemds/names.h"

static uint32_t slot_of(struct routine routine) {
    return routine.function == NO_INDEX ? routine.file->dml->functions.count : routine.function;
}

struct routine_links *links_of(struct routine routine) {
    return &routine.file->links[slot_of(routine)];
}

static uint64_t key_of(struct routine routine) {
    return map_pair(routine.file->index, routine.function);
}

static struct routine find_in(const struct project_file *file, const char *name) {
    symbol found = file ? symbols_find(&file->function_names, name, strlen(name)) : 0;
    return found ? (struct routine){file, file->function_of_name.items[found - 1]}
                 : (struct routine){0};
}

struct linker {
    struct arena *arena;
    /* A project may define built-ins itself: m_lm in lm.dml is called as lm. */
    struct symbols builtin_names;
    routine_vec builtins;
};

static struct routine resolve(const struct linker *linker, const struct project_file *file,
                              const char *name) {
    struct routine own = find_in(file, name);
    const char *colons = strstr(name, "::");
    for (uint32_t at = 0; !own.file && colons && at < file->imports.count; at++) {
        const char *alias = file->dml->imports.items[at].alias;
        if (strlen(alias) == (size_t)(colons - name) && text_starts_with(name, alias))
            return find_in(file->imports.items[at], colons + 2);
    }
    symbol builtin = own.file ? 0 : symbols_find(&linker->builtin_names, name, strlen(name));
    return builtin ? linker->builtins.items[builtin - 1] : own;
}

static void index_functions(struct linker *linker, struct project_file *file) {
    struct arena *arena = linker->arena;
    const char *base = strrchr(file->name, '/') ? strrchr(file->name, '/') + 1 : file->name;
    symbols_init(&file->function_names, arena);
    file->links = NEW_ARRAY(arena, struct routine_links, file->dml->functions.count + 1);
    file->callees = NEW_ARRAY(arena, struct routine, file->dml->calls.count + 1);
    for (uint32_t at = 0; at < file->dml->functions.count; at++) {
        const char *name = file->dml->functions.items[at].name;
        if (symbols_add(&file->function_names, name) > file->function_of_name.count)
            VEC_PUSH(arena, file->function_of_name, at);
        if (builtin_name(name) != name &&
            text_equal(base, arena_format(arena, "%s.dml", builtin_name(name))) &&
            symbols_add(&linker->builtin_names, builtin_name(name)) > linker->builtins.count)
            VEC_PUSH(arena, linker->builtins, (struct routine){file, at});
    }
}

static void link_calls(const struct linker *linker, struct project_file *file) {
    struct arena *arena = linker->arena;
    struct map seen = {.arena = arena};
    struct symbols names;
    symbols_init(&names, arena);
    for (uint32_t at = 0; at < file->dml->calls.count; at++) {
        const struct dml_call *call = &file->dml->calls.items[at];
        struct routine caller = {file, file->dml->statements.items[call->statement].function};
        struct routine callee = file->callees[at] = resolve(linker, file, call->name);
        uint64_t pair = map_pair(caller.function, symbols_add(&names, call->name));
        if (map_get(&seen, pair) != NO_INDEX)
            continue;
        map_put(&seen, pair, 0);
        if (callee.file) {
            VEC_PUSH(arena, links_of(caller)->callees, callee);
            VEC_PUSH(arena, links_of(callee)->callers, caller);
        } else {
            VEC_PUSH(arena, links_of(caller)->other_calls, call->name);
        }
    }
}

void link_project(struct project *project) {
    struct linker linker = {project->arena};
    symbols_init(&linker.builtin_names, project->arena);
    for (uint32_t at = 0; at < project->files.count; at++) {
        project->files.items[at]->index = at;
        index_functions(&linker, project->files.items[at]);
    }
    VEC_EACH (file, project->files)
        link_calls(&linker, *file);
}

routine_vec reachable_from(struct arena *arena, routine_vec starts) {
    routine_vec found = {0};
    struct map seen = {.arena = arena};
    for (uint32_t next = 0;; starts = links_of(found.items[next++])->callees) {
        VEC_EACH (routine, starts) {
            if (map_get(&seen, key_of(*routine)) != NO_INDEX)
                continue;
            map_put(&seen, key_of(*routine), 0);
            VEC_PUSH(arena, found, *routine);
        }
        if (next == found.count)
            return found;
    }
}

bool has_main_program(const struct dml_file *dml) {
    VEC_EACH (statement, dml->statements)
        if (statement->function == NO_INDEX)
            return true;
    return false;
}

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

access_vec accesses_of(struct arena *arena, const struct project_file *file) {
    access_vec found = {0};
    VEC_EACH (access, file->dml->accesses)
        VEC_PUSH(arena, found, (struct file_access){file, access});
    routine_vec reached =
        reachable_from(arena, (routine_vec){&(struct routine){file, NO_INDEX}, 1, 1});
    VEC_EACH (routine, reached) {
        const struct dml_file *dml = routine->file->dml;
        for (uint32_t at = 0; routine->file != file && at < dml->accesses.count; at++)
            if (dml->statements.items[dml->accesses.items[at].statement].function ==
                routine->function)
                VEC_PUSH(arena, found,
                         (struct file_access){routine->file, &dml->accesses.items[at]});
    }
    return found;
}

/* Two scripts mean the same by $dir + "/X", but hardly by a bare $X. */
static const char *identity_of(struct arena *arena, const struct project_file *file,
                               dml_text path) {
    const char *value = value_of_text(arena, file, path);
    while (value && text_starts_with(value, "./"))
        value += 2;
    bool is_computed = false;
    VEC_EACH (piece, path)
        is_computed |= piece->kind == PIECE_CODE;
    return value || is_computed || path.count < 2 ? value : spell_text(arena, path);
}

shared_path_vec find_shared_paths(const struct project *project) {
    struct arena *arena = project->arena;
    shared_path_vec all = {0}, shared = {0};
    struct symbols paths;
    symbols_init(&paths, arena);
    VEC_EACH (at, project->files) {
        const struct project_file *file = *at;
        access_vec accesses =
            file->page && has_main_program(file->dml) ? accesses_of(arena, file) : (access_vec){0};
        VEC_EACH (found, accesses) {
            const char *path = identity_of(arena, file, found->access->path);
            symbol name = path ? symbols_add(&paths, path) : 0;
            if (!name)
                continue;
            if (name > all.count)
                VEC_PUSH(arena, all, (struct shared_path){path});
            struct shared_path *entry = &all.items[name - 1];
            index_vec *files = found->access->writes ? &entry->writers : &entry->readers;
            if (!files->count || VEC_LAST(*files) != file->index)
                VEC_PUSH(arena, *files, file->index);
        }
    }
    VEC_EACH (entry, all)
        if (entry->writers.count && entry->readers.count &&
            (entry->writers.count + entry->readers.count > 2 ||
             *entry->writers.items != *entry->readers.items))
            VEC_PUSH(arena, shared, *entry);
    return shared;
}
