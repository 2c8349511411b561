#include "cli/file_guard.h"

#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/symbols.h"
#include "base/text.h"
#include "cli/script_options.h"
#include "hpctoolkit/database.h"
#include "session/paths.h"
#include "session/session.h"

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

static bool has_ending(const char *path, const char *const *endings) {
    const char *ending = strrchr(path, '.');
    while (*endings && (!ending || strcasecmp(ending, *endings) != 0))
        endings++;
    return *endings != NULL;
}

struct existing_file {
    struct arena *arena;
    const char *path;
    bool holds_dump;
};

static void read_existing(void *argument) {
    struct existing_file *file = argument;
    struct input input = {.stream = fopen(file->path, "rb")};
    if (!input.stream)
        return;
    arena_own_stream(file->arena, input.stream);
    file->holds_dump = open_dump(file->arena, file->path, &input)->sections.count > 0;
}

static bool holds_dump(struct arena *arena, const char *path) {
    struct existing_file file = {arena_child(arena), path, false};
    struct outcome unreadable;
    arena_run(arena, read_existing, &file, &unreadable);
    arena_destroy(file.arena);
    return file.holds_dump;
}

/* What an existing file is, if no output of this kind can have made it; else NULL. */
static const char *protected_content(struct arena *arena, const char *path, enum output_kind kind) {
    static const char *const scripts[] = {".dml", ".pydml", ".mtd", ".ipynb", ".py",
                                          ".r",   ".scala", ".sh",  NULL};
    static const char *const packed[] = {".gz", ".zst", ".dc", NULL};
    /* These may quote a dump. */
    static const char *const reports[] = {".json", ".xml", ".sarif", ".html",
                                          ".md",   ".svg", ".csv",   NULL};
    if (has_ending(path, scripts))
        return "a script or its metadata";
    if (access(arena_format(arena, "%s.mtd", path), F_OK) == 0)
        return "data of a script, with its metadata beside it";
    if (strcasestr(path, "/SystemDS-config.xml"))
        return "SystemDS's configuration";
    if (is_database_file(path))
        return "part of a trace";
    if (kind == OUTPUT_DUMP || has_ending(path, reports))
        return NULL;
    return has_ending(path, packed) || holds_dump(arena, path) ? "a plan, log or profile" : NULL;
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
    if (identity && access(path, F_OK) != 0 &&
        (is_script_path(path) || is_script_path(path_resolve(arena, path))))
        usage_error(invocation, "%s cannot write %s, which is named like a script", writer, path);
    if (!identity || access(path, F_OK) != 0)
        return;
    const char *content = protected_content(arena, path_resolve(arena, path), kind);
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
    invocation->guard = NEW(invocation->arena, struct file_guard);
    invocation->guard->identities = symbols_create(invocation->arena);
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
