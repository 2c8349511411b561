#include "cli/file_guard.h"

#include <unistd.h>

#include "analysis/project/project.h"
#include "dml/file.h"
#include "hpctoolkit/database.h"

struct file_use {
    const char *role;   /* "the input run.log"; NULL while the file is not in use */
    const char *writer; /* of an output */
    const char *path;
};

struct file_guard {
    struct symbols identities;
    VEC(struct file_use) uses; /* by identity */
    string_vec paths;
};

static const char *identity_of(struct arena *arena, const struct stat *status) {
    return arena_format(arena, "%jx:%jx", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino);
}

/* NULL for what cannot be replaced: a device, a pipe or a directory. */
static const char *identity_at(struct arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return path_resolve(arena, path);
    return S_ISREG(status.st_mode) ? identity_of(arena, &status) : NULL;
}

static void add_use(const struct invocation *invocation, const char *identity,
                    struct file_use use) {
    struct file_guard *guard = invocation->guard;
    if (use.path)
        VEC_PUSH(invocation->arena, guard->paths, use.path);
    if (!identity)
        return;
    symbol at = symbols_add(&guard->identities, identity);
    while (guard->uses.count <= at)
        VEC_PUSH(invocation->arena, guard->uses, (struct file_use){0});
    struct file_use *earlier = &guard->uses.items[at];
    if (!earlier->role) {
        *earlier = use;
        return;
    }
    bool repeats = use.writer && earlier->writer && text_equal(use.writer, earlier->writer) &&
                   text_equal(use.path, earlier->path);
    const struct file_use *output = use.writer ? &use : earlier;
    if (output->writer && !repeats)
        usage_error(invocation, "%s would overwrite %s, which is %s", output->writer, output->path,
                    output == &use ? earlier->role : use.role);
}

static void add_stream(const struct invocation *invocation, int descriptor, const char *role) {
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
        add_use(invocation, identity_of(invocation->arena, &status), (struct file_use){role});
}

void guard_input(const struct invocation *invocation, const char *path) {
    struct arena *arena = invocation->arena;
    if (text_equal(path, "-"))
        add_stream(invocation, STDIN_FILENO, "standard input");
    else
        add_use(invocation, identity_at(arena, path),
                (struct file_use){arena_format(arena, "the input %s", path),
                                  .path = arena_copy_text(arena, path)});
}

static bool holds_dump(struct arena *arena, const char *path) {
    struct arena *scratch = arena_child(arena);
    struct input input = {.stream = open_stream(scratch, path, "rbe")};
    struct outcome unreadable;
    bool holds = input.stream && try_open_dump(scratch, path, &input, &unreadable);
    arena_destroy(scratch);
    return holds;
}

/* What an existing file is, if no output of this kind can have made it; else NULL. */
static const char *protected_content(struct arena *arena, const char *path, enum output_kind kind) {
    if (has_extension(path, ".dml .pydml .mtd .ipynb .py .r .scala .sh"))
        return "a script or its metadata";
    if (access(arena_format(arena, "%s.mtd", path), F_OK) == 0)
        return "data of a script, with its metadata beside it";
    if (strcasestr(path, "/SystemDS-config.xml"))
        return "SystemDS's configuration";
    if (is_database_file(path))
        return "part of a trace";
    /* A report may quote a dump. */
    if (kind == OUTPUT_DUMP || has_extension(path, ".json .xml .sarif .html .md .svg .csv"))
        return NULL;
    return has_extension(path, ".gz .zst .dc") || holds_dump(arena, path) ? "a plan, log or profile"
                                                                          : NULL;
}

void guard_output(const struct invocation *invocation, const char *path, const char *writer,
                  enum output_kind kind) {
    struct arena *arena = invocation->arena;
    if (!*path)
        usage_error(invocation, "%s has an empty file name", writer);
    if (path_descriptor(arena, path) >= 0)
        return;
    struct file_use use = {arena_format(arena, "also written by %s", writer), writer,
                           arena_copy_text(arena, path)};
    const char *identity = identity_at(arena, path);
    add_use(invocation, identity, use);
    if (!identity)
        return;
    const char *resolved = path_resolve(arena, path);
    bool exists = access(path, F_OK) == 0;
    if (!exists && (is_script_path(path) || is_script_path(resolved)))
        usage_error(invocation, "%s cannot write %s, which is named like a script", writer, path);
    const char *content = exists ? protected_content(arena, resolved, kind) : NULL;
    if (!content && is_script_path(path)) /* a link to a file of another name */
        content = "a script";
    if (content)
        usage_error(invocation,
                    "%s would overwrite %s, which is %s; name another file, or delete it", writer,
                    path, content);
}

struct output_file *guard_open_report(const struct invocation *invocation, const char *path,
                                      const char *writer) {
    guard_output(invocation, path, writer, OUTPUT_REPORT);
    return output_file_open(invocation->arena, path);
}

string_vec guarded_paths(const struct invocation *invocation) {
    return invocation->guard ? invocation->guard->paths : (string_vec){0};
}

void guard_command_line(struct invocation *invocation) {
    invocation->guard =
        NEW_WITH(invocation->arena, struct file_guard, symbols_create(invocation->arena));
    VEC_EACH (file, invocation->files)
        guard_input(invocation, *file);
    add_stream(invocation, STDOUT_FILENO, "where standard output goes");
    add_stream(invocation, STDERR_FILENO, "where standard error goes");
    const char *output = option_text(invocation, "output");
    if (output && !text_equal(output, "-"))
        guard_output(invocation, output, "-o",
                     invocation->format == FORMAT_RAW || invocation->command == &compile_command
                         ? OUTPUT_DUMP
                         : OUTPUT_REPORT);
}

/* The outputs of a run. */

/* Data may be a folder of parts, and has its metadata beside it. */
static bool belongs_to(struct arena *arena, const char *output, const char *data) {
    data += text_starts_with(data, "file:") ? strlen("file:") : 0;
    if (!*data || text_equal(data, "-"))
        return false;
    const char *own = path_resolve(arena, data), *rest = path_resolve(arena, output);
    if (!text_starts_with(rest, own))
        return is_same_file(output, data);
    rest += strlen(own);
    return !*rest || *rest == '/' || text_equal(rest, ".mtd");
}

static struct stat status_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

static bool is_stream(struct arena *arena, const struct run_output *output) {
    return (output->before.st_mode && !S_ISREG(output->before.st_mode)) ||
           path_descriptor(arena, output->path) >= 0;
}

struct run_output run_output_before(const struct invocation *invocation,
                                    const struct compilation *script, const char *option,
                                    const char *path, struct output_file *file) {
    struct arena *arena = invocation->arena;
    if (!file)
        return (struct run_output){0};
    struct run_output output = {option, path, file, status_of(path)};
    if (is_stream(arena, &output))
        return output;
    struct project_file text = {script->path, .dml = read_dml_file(arena, script->text)};
    VEC_EACH (argument, script->arguments)
        VEC_PUSH(arena, text.given, (struct given_argument){argument->name, argument->value});
    VEC_EACH (access, text.dml->accesses) {
        const char *data = value_of_text(arena, &text, access->path);
        if (data && belongs_to(arena, path, data))
            usage_error(invocation,
                        "%s would overwrite %s, which the script %s on line %u; name another file",
                        option, path, access->writes ? "writes" : "reads", access->line);
    }
    return output;
}

static bool has_changed(const struct run_output *output) {
    struct stat now = status_of(output->path);
    const struct stat *before = &output->before;
    return now.st_mode && (now.st_ino != before->st_ino || now.st_size != before->st_size ||
                           now.st_mtim.tv_sec != before->st_mtim.tv_sec ||
                           now.st_mtim.tv_nsec != before->st_mtim.tv_nsec);
}

static bool is_used_by(struct arena *arena, const char *path, const struct script_info *script) {
    VEC_EACH (file, script->files)
        if (file->kind == FILE_SOURCED && is_same_file(path, file->path))
            return true;
    VEC_EACH (hop, script->hops)
        if (hop->path && belongs_to(arena, path, hop->path))
            return true;
    return false;
}

/* run.json becomes run.explain-1.json: in the current folder, if its own is the script's. */
static const char *free_path(struct arena *arena, const char *path,
                             const struct script_info *script) {
    const char *name = path_name(path);
    const char *ending = strrchr(name, '.') ? strrchr(name, '.') : name + strlen(name);
    const char *folder = arena_format(arena, "%.*s.", (int)(name - path), path);
    path = is_directory(folder) && !is_used_by(arena, folder, script) ? path : name;
    for (unsigned number = 1;; number++) {
        const char *other =
            arena_format(arena, "%.*s.explain-%u%s", (int)(ending - path), path, number, ending);
        struct stat status;
        if (lstat(other, &status) != 0)
            return other;
    }
}

bool run_output_gives_way(const struct invocation *invocation, struct run_output *output,
                          const struct script_info *script) {
    struct arena *arena = invocation->arena;
    if (!output->file || is_stream(arena, output) ||
        !(has_changed(output) || is_used_by(arena, output->path, script)))
        return false;
    const char *other = free_path(arena, output->path, script);
    guard_output(invocation, other, output->option, OUTPUT_DUMP);
    output->file = output_file_open(arena, other);
    cli_note(invocation, "%s: the run used or changed this file, so it is kept, and %s goes to %s",
             output->path, output->option, other);
    return true;
}
