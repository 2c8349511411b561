#include "cli/file_pairs.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/symbols.h"
#include "base/text.h"
#include "cli/input.h"
#include "cli/script_options.h"

/* Anything else has to be a dump: a plan that came out empty must not be passed over. */
static bool is_no_dump(const char *name) {
    static const char *const endings[] = {".md", ".json", ".xml", ".html", ".svg", ".dml", ".mtd"};
    for (size_t at = 0; at < COUNT_OF(endings); at++)
        if (text_ends_with(name, endings[at]))
            return true;
    return text_starts_with(name, "README");
}

static bool is_among(const char *path, string_vec others) {
    VEC_EACH (other, others)
        if (is_same_file(path, *other))
            return true;
    return false;
}

string_vec list_files(struct arena *arena, const char *root, string_vec others,
                      bool (*skips)(const char *name)) {
    string_vec names = {0}, pending = {0};
    VEC_PUSH(arena, pending, "");
    while (pending.count) {
        const char *folder = pending.items[--pending.count], *path = path_join(arena, root, folder);
        struct arena *reading = arena_child(arena);
        DIR *directory = open_directory(reading, path);
        for (const struct dirent *entry; (entry = readdir(directory));) {
            const char *name = path_join(arena, folder, entry->d_name),
                       *full = path_join(reading, root, name);
            struct stat status;
            if (*entry->d_name == '.' || (skips && skips(entry->d_name)))
                continue;
            if (entry->d_type == DT_REG || !is_directory(full))
                VEC_PUSH(arena, names, name);
            else if (!is_among(full, others) && lstat(full, &status) == 0 &&
                     S_ISDIR(status.st_mode))
                VEC_PUSH(arena, pending, name);
        }
        arena_destroy(reading);
    }
    VEC_SORT(names, compare_texts);
    return names;
}

string_vec list_dumps(struct arena *arena, const char *root, string_vec others) {
    return list_files(arena, root, others, is_no_dump);
}

static void add_new_files(struct arena *arena, file_pairs *pairs, const char *path,
                          const char *old) {
    if (!is_directory(path)) {
        const char *slash = strrchr(path, '/');
        VEC_PUSH(arena, *pairs, (struct file_pair){slash ? slash + 1 : path, .new = path});
        return;
    }
    string_vec names = list_dumps(arena, path, (string_vec){&old, old != NULL, 1});
    if (!names.count) {
        string_vec all = list_files(arena, path, (string_vec){&old, old != NULL, 1}, NULL);
        VEC_EACH (name, all)
            if (is_script_path(*name))
                VEC_PUSH(arena, names, *name);
    }
    if (!names.count)
        arena_fail(arena, FAILURE_INPUT, "%s: the directory holds no dump or script", path);
    VEC_EACH (name, names)
        VEC_PUSH(arena, *pairs, (struct file_pair){*name, .new = path_join(arena, path, *name)});
}

/* That of train.dml is train.plan, unless the folder has none, but another train.dml. */
static const char *name_of_baseline(const struct invocation *invocation, const char *folder,
                                    const struct file_pair *pair) {
    struct arena *arena = invocation->arena;
    const char *name = pair->name, *script = path_join(arena, folder, name);
    if (!is_script_path(name))
        return name;
    const char *plan = arena_format(arena, "%.*s.plan", (int)(strrchr(name, '.') - name), name);
    bool has_only_script = access(path_join(arena, folder, plan), F_OK) != 0 &&
                           access(script, F_OK) == 0 && !is_same_file(script, pair->new);
    return has_only_script && !option_given(invocation, "update") ? name : plan;
}

file_pairs pair_files(const struct invocation *invocation, const char *old, bool old_is_directory,
                      string_vec news) {
    struct arena *arena = invocation->arena;
    file_pairs pairs = {0};
    bool only_directories = true;
    VEC_EACH (path, news) {
        add_new_files(arena, &pairs, *path, old);
        only_directories &= is_directory(*path);
    }
    struct symbols names;
    symbols_init(&names, arena);
    VEC_EACH (pair, pairs) {
        pair->old = old;
        if (!old_is_directory)
            continue;
        const char *name = name_of_baseline(invocation, old, pair);
        pair->old = path_join(arena, old, name);
        if (text_equal(pair->new, "-"))
            usage_error(invocation, "standard input has no name to look for in %s", old);
        if (symbols_find(&names, name, strlen(name)))
            usage_error(invocation, "two plans are named %s, and would share %s", pair->name,
                        pair->old);
        symbols_add(&names, name);
        pair->lacks_old = access(pair->old, F_OK) != 0;
    }
    if (!old_is_directory || !only_directories || !is_directory(old))
        return pairs;
    string_vec olds = list_dumps(arena, old, news);
    VEC_EACH (name, olds)
        if (!symbols_find(&names, *name, strlen(*name)))
            VEC_PUSH(arena, pairs,
                     (struct file_pair){*name, path_join(arena, old, *name),
                                        path_join(arena, news.items[0], *name), .lacks_new = true});
    return pairs;
}

struct dump *read_old_file(struct invocation *invocation, struct arena *arena,
                           const struct file_pair *files) {
    struct project_copy copy = copy_holding(arena, files->old, files->new);
    /* The current folder is where SystemDS looks anyway. */
    if (copy.folder && is_same_file(copy.folder, "."))
        copy = (struct project_copy){0};
    return cli_read_copy(invocation, arena, files->old, copy);
}

/* A script below the current folder is taken for a part of it, unless the old one is. */
struct dump *read_new_file(struct invocation *invocation, struct arena *arena,
                           const struct file_pair *files) {
    struct project_copy copy = {0};
    if (files->old && is_script_path(files->old))
        copy = copy_holding(arena, files->new, files->old);
    const char *here = arena_format(arena, "%s/", path_resolve(arena, "."));
    if (copy.folder && text_starts_with(copy.folder, here) && !is_same_file(copy.original, "."))
        copy = (struct project_copy){0};
    return cli_read_copy(invocation, arena, files->new, copy);
}
