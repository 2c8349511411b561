#include "cli/run_outputs.h"

#include "analysis/project/accesses.h"
#include "base/files.h"
#include "base/text.h"
#include "dml/file.h"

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
