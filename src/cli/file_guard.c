#include "cli/file_guard.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/symbols.h"
#include "base/text.h"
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
