#include "analysis/project/project.h"

struct routine_links *links_of(struct routine routine) {
    return &routine.file->links[smaller(routine.function, routine.file->dml->functions.count)];
}

struct routine routine_of(const struct project_file *file, uint32_t statement) {
    return (struct routine){file, file->dml->statements.items[statement].function};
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
    file->function_names = symbols_create(arena);
    file->links = NEW_ARRAY(arena, struct routine_links, file->dml->functions.count + 1);
    file->callees = NEW_ARRAY(arena, struct routine, file->dml->calls.count + 1);
    for (uint32_t at = 0; at < file->dml->functions.count; at++) {
        const char *name = file->dml->functions.items[at].name;
        if (symbols_add(&file->function_names, name) > file->function_of_name.count)
            VEC_PUSH(arena, file->function_of_name, at);
        if (builtin_name(name) != name &&
            text_equal(path_name(file->name), arena_format(arena, "%s.dml", builtin_name(name))) &&
            symbols_add(&linker->builtin_names, builtin_name(name)) > linker->builtins.count)
            VEC_PUSH(arena, linker->builtins, (struct routine){file, at});
    }
}

static void link_calls(const struct linker *linker, struct project_file *file) {
    struct arena *arena = linker->arena;
    struct map seen = {.arena = arena};
    struct symbols names = symbols_create(arena);
    for (uint32_t at = 0; at < file->dml->calls.count; at++) {
        const struct dml_call *call = &file->dml->calls.items[at];
        struct routine caller = routine_of(file, call->statement);
        VEC_PUSH(arena, links_of(caller)->calls, at);
        struct routine callee = file->callees[at] = resolve(linker, file, call->name);
        uint32_t before = seen.count;
        if (map_number(&seen, map_pair(caller.function, symbols_add(&names, call->name))) < before)
            continue;
        if (callee.file) {
            VEC_PUSH(arena, links_of(caller)->callees, callee);
            VEC_PUSH(arena, links_of(callee)->callers, caller);
        } else {
            VEC_PUSH(arena, links_of(caller)->other_calls, call->name);
        }
    }
}

static void link_accesses(struct arena *arena, const struct project_file *file) {
    routine_vec waiting = {0};
    for (uint32_t at = 0; at < file->dml->accesses.count; at++) {
        VEC_PUSH(arena, waiting, routine_of(file, file->dml->accesses.items[at].statement));
        VEC_PUSH(arena, links_of(VEC_LAST(waiting))->accesses, at);
    }
    while (waiting.count) {
        struct routine_links *links = links_of(waiting.items[--waiting.count]);
        for (uint32_t at = 0; !links->touches_files && at < links->callers.count; at++)
            VEC_PUSH(arena, waiting, links->callers.items[at]);
        links->touches_files = true;
    }
}

void link_project(struct project *project) {
    struct linker linker = {project->arena, symbols_create(project->arena)};
    for (uint32_t at = 0; at < project->files.count; at++) {
        project->files.items[at]->index = at;
        index_functions(&linker, project->files.items[at]);
    }
    VEC_EACH (file, project->files)
        link_calls(&linker, *file);
    VEC_EACH (file, project->files)
        link_accesses(project->arena, *file);
}

bool has_main_program(const struct dml_file *dml) {
    VEC_EACH (statement, dml->statements)
        if (statement->function == NO_INDEX)
            return true;
    return false;
}
