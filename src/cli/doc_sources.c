#include "cli/doc.h"

#include <sys/stat.h>
#include <unistd.h>

#include "cli/file_guard.h"
#include "cli/options.h"
#include "input/script_file.h"

static const char *folder_of(struct arena *arena, const char *path) {
    return arena_copy(arena, path, (size_t)(path_name(path) - path));
}

/* Absolute. A link keeps its own name, since that is the one the project knows. */
static const char *locate(struct arena *arena, const char *path) {
    const char *folder = folder_of(arena, path);
    return path_join(arena, path_resolve(arena, *folder ? folder : "."), path_name(path));
}

static const char *top_of(struct arena *arena, string_vec operands) {
    const char *top = NULL;
    VEC_EACH (operand, operands) {
        const char *own = is_directory(*operand)
                              ? path_join(arena, path_resolve(arena, *operand), ".")
                              : locate(arena, *operand);
        size_t same = 0;
        while (own[same] && (!top || top[same] == own[same]))
            same++;
        top = folder_of(arena, arena_copy(arena, own, same));
    }
    return top;
}

/* Below the top, or else `fallback`. */
static const char *name_of(const struct doc_sources *sources, const char *path,
                           const char *fallback) {
    const char *located = locate(sources->invocation->arena, path);
    return text_starts_with(located, sources->top) ? located + strlen(sources->top) : fallback;
}

/* Whether it is an operand, or lies in one. */
static bool is_named(const struct doc_sources *sources, const char *path) {
    const char *located = locate(sources->invocation->arena, path);
    for (size_t length = strlen(located); length; length--)
        if ((!located[length] || located[length - 1] == '/') &&
            symbols_find(&sources->operands, located, length))
            return true;
    return false;
}

static struct doc_source *add_source(struct doc_sources *sources, const char *path,
                                     const char *name) {
    struct arena *arena = sources->invocation->arena;
    symbol known = symbols_add(&sources->paths, locate(arena, path));
    if (known > sources->all.count) {
        struct project_file *file = NEW_WITH(
            arena, struct project_file, name_of(sources, path, name), name_of(sources, path, NULL));
        VEC_PUSH(arena, sources->project.files, file);
        VEC_PUSH(arena, sources->all, (struct doc_source){file, path});
    }
    return &sources->all.items[known - 1];
}

static void take_from_plan(struct arena *arena, struct project_file *file,
                           const struct plan *plan) {
    file->is_from_plan = !plan_is_compiled(plan);
    file->dml = file->is_from_plan
                    ? outline_of_dump(arena, plan)
                    : read_dml_file(arena, script_file_text(arena, plan->script->files.items));
}

/* A saved compilation holds the files that its script sources. They get no pages. */
static void add_saved_imports(struct arena *arena, struct project *project, uint32_t first,
                              const struct script_info *script) {
    uint32_t base = project->files.count;
    VEC_EACH (text, script->files) {
        if (text->kind != FILE_SOURCED)
            continue;
        struct project_file *file =
            NEW_WITH(arena, struct project_file, text->path,
                     .dml = read_dml_file(arena, script_file_text(arena, text)));
        VEC_PUSH(arena, project->files, file);
    }
    for (uint32_t at = first; at < project->files.count; at = at < base ? base : at + 1) {
        struct project_file *file = project->files.items[at];
        VEC_EACH (import, file->dml->imports) {
            const struct project_file *found = NULL;
            for (uint32_t other = base; other < project->files.count; other++)
                if (text_ends_with(project->files.items[other]->name,
                                   import->path + strspn(import->path, "./")))
                    found = project->files.items[other];
            VEC_PUSH(arena, file->imports, found);
        }
    }
}

struct doc_page *doc_page_of_plan(struct arena *arena, const struct dump *dump,
                                  struct model *model) {
    struct project project = {arena};
    const struct script_info *script = model->plan->script;
    struct project_file *file = NEW_WITH(
        arena, struct project_file, script ? script->files.items->path : path_name(dump->name));
    take_from_plan(arena, file, model->plan);
    VEC_PUSH(arena, project.files, file);
    if (plan_is_compiled(model->plan))
        add_saved_imports(arena, &project, 0, script);
    link_project(&project);
    return NEW_WITH(arena, struct doc_page, file, .dump = dump, .model = model);
}

static void add_dump(struct doc_sources *sources, const char *path, const struct dump *dump,
                     struct model *model) {
    struct doc_source *source = add_source(sources, path, path_name(path));
    source->dump = dump;
    source->model = model;
    take_from_plan(sources->invocation->arena, source->file, model->plan);
    if (text_equal(path, "-"))
        source->file->name = source->file->page = "stdin";
}

static bool may_be_dump(struct arena *arena, const char *path) {
    const char *ending = strrchr(path, '.');
    /* Data has its metadata beside it. */
    return ending && text_is_among(ending, ".txt .log .plan .out .gz .zst") &&
           access(arena_format(arena, "%s.mtd", path), F_OK) != 0;
}

/* A dump serves only where no script has its name, as ridge.dml has that of ridge.large.txt. */
static void add_folder(struct doc_sources *sources, const char *folder) {
    struct invocation *invocation = sources->invocation;
    struct arena *arena = invocation->arena;
    string_vec names = list_files(arena, folder);
    struct symbols stems = symbols_create(arena);
    uint32_t found = 0;
    VEC_EACH (name, names) {
        if (!is_script_path(*name))
            continue;
        symbols_intern(&stems, path_name(*name), strcspn(path_name(*name), "."));
        const char *path = path_join(arena, folder, *name);
        add_source(sources, path, *name)->path = path; /* as named, even if the site knew it */
        found++;
    }
    VEC_EACH (name, names) {
        const char *path = path_join(arena, folder, *name);
        if (!may_be_dump(arena, path) ||
            symbols_find(&stems, path_name(*name), strcspn(path_name(*name), ".")))
            continue;
        struct arena *own = arena_child(arena);
        struct dump *dump = glance_at(invocation, own, path);
        const struct section *section = dump ? dump_first(dump, PROGRAM_SECTIONS) : NULL;
        if (!section) {
            arena_destroy(own);
            continue;
        }
        guard_input(invocation, path);
        session_warn(invocation->session, &dump->diagnostics);
        add_dump(sources, path, dump, section->model);
        found++;
    }
    if (!found)
        arena_fail(arena, FAILURE_INPUT, "%s: the folder holds no script (.dml) and no plan",
                   folder);
}

static void add_operand(struct doc_sources *sources, const char *path) {
    struct invocation *invocation = sources->invocation;
    if (is_directory(path)) {
        add_folder(sources, path);
    } else if (is_script_path(path)) {
        read_script_source(invocation->arena, path); /* a named file must be readable */
        add_source(sources, path, path_name(path))->path = path;
    } else {
        const struct dump *dump = cli_read_dump(invocation, invocation->arena, path);
        add_dump(sources, path, dump,
                 cli_pick_section(invocation, dump, PROGRAM_SECTIONS, "a script or a plan")->model);
    }
}

/* Messages name files as they were opened; a page names them from the top. */
static const char *from_top(const struct doc_source *source, struct arena *arena,
                            const char *message) {
    const char *path = source->path, *name = source->file->name;
    const char *prefix =
        arena_copy(arena, path, text_ends_with(path, name) ? strlen(path) - strlen(name) : 0);
    struct writer *text = writer_to_memory(arena);
    for (const char *at = message; *at;) {
        if (*prefix && (at == message || at[-1] == ' ') && text_starts_with(at, prefix))
            at += strlen(prefix);
        if (*at)
            write_char(text, *at++);
    }
    return writer_text(text);
}

struct attempt {
    struct doc_sources *sources;
    struct arena *arena;
    const char *path;
    struct project_file *file;
    struct dump *dump;
};

static void read_text(void *argument) {
    struct attempt *attempt = argument;
    guard_input(attempt->sources->invocation, attempt->path);
    attempt->file->dml =
        read_dml_file(attempt->arena, read_script_source(attempt->arena, attempt->path).text);
}

static void read_given(void *argument) {
    struct attempt *attempt = argument;
    struct compilation compilation =
        script_compilation(attempt->sources->invocation, attempt->arena, attempt->path);
    VEC_EACH (given, compilation.arguments) {
        /* One that was only given a size has a path made up of its name. */
        bool is_made_up = false;
        VEC_EACH (input, compilation.inputs)
            is_made_up |= input->name == given->name;
        if (!is_made_up)
            VEC_PUSH(attempt->arena, attempt->file->given,
                     (struct given_argument){given->name, given->value});
    }
}

/* False if the job found fault with the script, which is then the page's to tell. */
static bool attempt_on(struct attempt *attempt, void (*job)(void *),
                       const struct doc_source *source, const char **problem) {
    const struct invocation *invocation = attempt->sources->invocation;
    struct outcome outcome;
    if (arena_run(attempt->arena, job, attempt, &outcome))
        return true;
    if (outcome.failure != FAILURE_INPUT || option_given(invocation, "strict"))
        arena_fail(attempt->arena, outcome.failure, "%s", outcome.message);
    cli_note(invocation, "warning: not compiled: %s", outcome.message);
    *problem = from_top(source, attempt->arena, outcome.message);
    return false;
}

/* SystemDS looks from the folder in which it runs, which may be any above the file. */
static const char *find_import(const struct doc_sources *sources, const char *from,
                               const char *path) {
    struct arena *arena = sources->invocation->arena;
    struct stat status;
    for (char *folder = arena_copy_text(arena, locate(arena, from)); strrchr(folder, '/');) {
        *strrchr(folder, '/') = '\0';
        const char *candidate = *path == '/' ? path : arena_format(arena, "%s/%s", folder, path);
        if (stat(candidate, &status) == 0 && S_ISREG(status.st_mode) && is_script_path(path))
            return candidate;
    }
    return NULL;
}

static void read_scripts(struct doc_sources *sources) {
    struct arena *arena = sources->invocation->arena;
    for (uint32_t at = 0; at < sources->all.count; at++) {
        struct doc_source *source = &sources->all.items[at];
        struct attempt attempt = {sources, arena, source->path, source->file};
        if (source->dump)
            continue;
        if (!attempt_on(&attempt, read_text, source, &source->problem))
            attempt.file->dml = NEW(arena, struct dml_file);
        else if (attempt.file->page && has_main_program(attempt.file->dml))
            attempt_on(&attempt, read_given, source, &source->problem);
        VEC_EACH (import, attempt.file->dml->imports) {
            const char *path = find_import(sources, attempt.path, import->path);
            const struct project_file *found =
                path ? add_source(sources, path, import->path)->file : NULL;
            VEC_PUSH(arena, attempt.file->imports, found);
        }
    }
}

/* MkDocs leaves out "templates/" at the top, and all that starts with a dot. */
static const char *publishable(struct arena *arena, const char *path) {
    struct writer *page = writer_to_memory(arena);
    for (const char *at = path; *at; at++) {
        if (*at == '.' && (at == path || at[-1] == '/'))
            write_text(page, "dot");
        if (at - path == strlen("templates") && text_starts_with(path, "templates/"))
            write_char(page, '_');
        write_char(page, *at);
    }
    return writer_text(page);
}

/* Without the extension, unless another page has that name on a system that ignores case. */
static void name_pages(struct doc_sources *sources) {
    struct arena *arena = sources->invocation->arena;
    struct symbols taken = symbols_create(arena);
    VEC_EACH (source, sources->all) {
        const char *whole = source->file->page;
        if (!whole)
            continue;
        if (sources->invocation->format != FORMAT_HTML)
            whole = publishable(arena, whole);
        const char *dot = strrchr(path_name(whole), '.');
        const char *page = dot ? arena_copy(arena, whole, (size_t)(dot - whole)) : whole;
        for (;; page = strlen(page) < strlen(whole) ? whole : arena_format(arena, "%s_", page)) {
            char *folded = arena_copy_text(arena, page);
            for (char *at = folded; *at; at++)
                *at = (char)(is_ascii_letter(*at) ? *at | 0x20 : *at);
            uint32_t before = taken.entries.count;
            /* Site generators take either for a folder's own page. */
            if (!text_equal(path_name(folded), "index") &&
                !text_equal(path_name(folded), "readme") && symbols_add(&taken, folded) >= before)
                break;
        }
        source->file->page = page;
    }
}

/* A script of the site that still exists and was not named, or NULL. */
static const struct contents_entry *first_other(const struct doc_sources *sources,
                                                const struct doc_site *site) {
    VEC_EACH (entry, site->before.entries) {
        const char *path = site_script_of(site, entry);
        if (path && !is_named(sources, path))
            return entry;
    }
    return NULL;
}

/* In their earlier order, on which that of the pages' lists depends. */
static void add_earlier_sources(struct doc_sources *sources, const struct doc_site *site) {
    const struct contents_entry *other = first_other(sources, site);
    if (!other)
        return;
    if (!text_starts_with(sources->top, site->before.top))
        usage_error(sources->invocation,
                    "%s holds the pages of other scripts, such as %s%s; name these too, or another "
                    "folder for the pages",
                    site->folder, site->before.top, other->name);
    sources->top = site->before.top;
    VEC_EACH (entry, site->before.entries) {
        const char *path = site_script_of(site, entry);
        uint32_t count = sources->all.count;
        if (path && is_script_path(path))
            add_source(sources, path, entry->name);
        else if (path && !is_directory(path))
            add_operand(sources, path);
        if (sources->all.count > count && !is_named(sources, path))
            sources->all.items[count].kept = entry;
    }
}

struct doc_sources *find_doc_sources(const struct doc_site *site) {
    struct invocation *invocation = site->invocation;
    struct arena *arena = invocation->arena;
    struct doc_sources *sources =
        NEW_WITH(arena, struct doc_sources, invocation, top_of(arena, invocation->files), {arena},
                 .paths = symbols_create(arena), .operands = symbols_create(arena));
    VEC_EACH (operand, invocation->files)
        symbols_add(&sources->operands, is_directory(*operand)
                                            ? top_of(arena, (string_vec){operand, 1})
                                            : locate(arena, *operand));
    add_earlier_sources(sources, site);
    VEC_EACH (operand, invocation->files)
        add_operand(sources, *operand);
    read_scripts(sources);
    name_pages(sources);
    VEC_EACH (source, sources->all)
        if (source->model && !source->file->is_from_plan)
            add_saved_imports(arena, &sources->project, VEC_INDEX(sources->all, source),
                              source->model->plan->script);
    link_project(&sources->project);
    return sources;
}

static void look_for_systemds(void *argument) {
    const struct invocation *invocation = argument;
    find_installation(invocation->arena, option_text(invocation, "systemds"), true);
}

static bool has_systemds(struct doc_sources *sources) {
    struct invocation *invocation = sources->invocation;
    struct outcome outcome;
    if (!sources->has_looked &&
        !arena_run(invocation->arena, look_for_systemds, invocation, &outcome)) {
        if (option_given(invocation, "systemds") || option_given(invocation, "strict"))
            arena_fail(invocation->arena, outcome.failure, "%s", outcome.message);
        cli_note(invocation, "warning: no script is compiled: %s", outcome.message);
        sources->lacks_systemds = true;
    }
    sources->has_looked = true;
    return !sources->lacks_systemds;
}

static void compile(void *argument) {
    struct attempt *attempt = argument;
    struct invocation *invocation = attempt->sources->invocation;
    struct compilation compilation = script_compilation(invocation, attempt->arena, attempt->path);
    attempt->dump = cli_compile(invocation, attempt->arena, &compilation);
    session_learn(invocation->session, attempt->dump);
    VEC_EACH (file, attempt->dump->sections.items->plan->script->files)
        if (file->kind != FILE_BUILTIN)
            file->path = name_of(attempt->sources, file->path, path_name(file->path));
}

struct doc_page doc_page_of(struct doc_sources *sources, struct arena *arena,
                            const struct doc_source *source) {
    struct doc_page page = {source->file, NULL, source->dump, source->model, source->problem};
    struct attempt attempt = {sources, arena, source->path, source->file};
    if (page.model || page.problem || !has_main_program(source->file->dml))
        return page;
    if (!has_systemds(sources)) {
        page.problem = "SystemDS was not found.";
    } else if (attempt_on(&attempt, compile, source, &page.problem)) {
        page.dump = attempt.dump;
        page.model = attempt.dump->sections.items->model;
    }
    return page;
}
