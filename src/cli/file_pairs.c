#include "cli/file_pairs.h"

#include <sys/stat.h>
#include <unistd.h>

#include "cli/file_guard.h"
#include "cli/options.h"

const char *stored_text(struct arena *arena, const char *path, size_t most) {
    struct stat status;
    bool is_file = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    FILE *stream = is_file ? open_stream(arena, path, "rbe") : NULL;
    struct writer *text = writer_to_memory(arena);
    for (int byte; stream && text->length < most && (byte = getc_unlocked(stream)) != EOF;)
        if (byte != '\r')
            write_char(text, (char)byte);
    return writer_text(text);
}

void store_text(struct arena *arena, const char *path, const char *text) {
    struct arena *scratch = arena_child(arena);
    make_directories_for(scratch, path);
    struct output_file *file = output_file_open(scratch, path);
    write_text(output_file_writer(file), text);
    output_file_commit(file);
    arena_destroy(scratch);
}

/* What stands beside scripts, plans and logs. Anything else has to be one of them: a plan that came
 * out empty must not be passed over. */
static bool is_bystander(const char *name) {
    return has_extension(
               name,
               ".csv .dot .html .json .md .mtd .pdf .png .py .sh .svg .tex .tsv .xlsx .xml") ||
           text_starts_with(name, "README");
}

static bool is_no_dump(const char *name) {
    return is_bystander(name) || is_script_path(name);
}

static bool is_among(const char *path, string_vec others) {
    VEC_EACH (other, others)
        if (is_same_file(path, *other))
            return true;
    return false;
}

/* Whether a linked folder has files that the walk would not meet otherwise, and no way back. */
static bool leads_elsewhere(struct arena *arena, const char *link, string_vec *roots) {
    const char *whole = path_resolve(arena, link);
    const char *target = arena_format(arena, "%s/", whole[1] ? whole : "");
    VEC_EACH (root, *roots)
        if (text_starts_with(target, *root) || text_starts_with(*root, target))
            return false;
    VEC_PUSH(arena, *roots, target);
    return true;
}

static string_vec walk(struct arena *arena, const char *root, string_vec others,
                       bool (*skips)(const char *name), bool follows_links) {
    string_vec roots = {0}, names = {0}, pending = {0};
    leads_elsewhere(arena, root, &roots);
    VEC_PUSH(arena, pending, "");
    while (pending.count) {
        const char *folder = pending.items[--pending.count], *path = path_join(arena, root, folder);
        struct arena *reading = arena_child(arena);
        string_vec entries = list_directory(reading, path);
        VEC_EACH (entry, entries) {
            const char *name = path_join(arena, folder, *entry),
                       *full = path_join(reading, root, name);
            struct stat status;
            if (**entry == '.' || (skips && skips(*entry)))
                continue;
            if (!is_directory(full))
                VEC_PUSH(arena, names, name);
            else if (!is_among(full, others) && lstat(full, &status) == 0 &&
                     (S_ISDIR(status.st_mode) ||
                      (follows_links && leads_elsewhere(arena, full, &roots))))
                VEC_PUSH(arena, pending, name);
        }
        arena_destroy(reading);
    }
    VEC_SORT(names, compare_texts);
    return names;
}

string_vec list_files(struct arena *arena, const char *root) {
    return walk(arena, root, (string_vec){0}, NULL, false);
}

string_vec list_dumps(struct arena *arena, const char *root, string_vec others) {
    return walk(arena, root, others, is_no_dump, true);
}

struct dump *glance_at(const struct invocation *invocation, struct arena *arena, const char *path) {
    struct arena *reading = arena_child(arena);
    struct input input = {.stream = open_stream(reading, path, "rbe"),
                          .max_bytes = invocation->session->max_input};
    struct dump *dump =
        input.stream ? try_open_dump(arena, path, &input, &(struct outcome){0}) : NULL;
    arena_destroy(reading);
    return dump;
}

/* Beside scripts lie data and notes of any name. A dump shows by its ending or its content. */
static bool may_be_dump(const struct invocation *invocation, const char *path) {
    struct stat status;
    if (has_extension(path, ".log .out .plan .record"))
        return true;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        access(arena_format(invocation->arena, "%s.mtd", path), F_OK) == 0)
        return false;
    struct arena *scratch = arena_child(invocation->arena);
    bool is_dump = glance_at(invocation, scratch, path);
    arena_destroy(scratch);
    return is_dump;
}

static string_vec list_scripts_and_dumps(const struct invocation *invocation, const char *root,
                                         string_vec others) {
    struct arena *arena = invocation->arena;
    string_vec all = walk(arena, root, others, is_bystander, true), names = {0};
    bool has_scripts = false;
    VEC_EACH (name, all)
        has_scripts |= is_script_path(*name);
    VEC_EACH (name, all)
        if (!has_scripts || is_script_path(*name) ||
            may_be_dump(invocation, path_join(arena, root, *name)))
            VEC_PUSH(arena, names, *name);
    return names;
}

static void add_new_files(const struct invocation *invocation, file_pairs *pairs, const char *path,
                          const char *old) {
    struct arena *arena = invocation->arena;
    if (!is_directory(path)) {
        VEC_PUSH(arena, *pairs, (struct file_pair){path_name(path), .new = path});
        return;
    }
    string_vec names = list_scripts_and_dumps(invocation, path, (string_vec){&old, old != NULL, 1});
    if (!names.count)
        arena_fail(arena, FAILURE_INPUT, "%s: the directory holds no dump or script", path);
    VEC_EACH (name, names)
        VEC_PUSH(arena, *pairs, (struct file_pair){*name, .new = path_join(arena, path, *name)});
}

static bool holds(struct arena *arena, const char *folder, const char *name) {
    return access(path_join(arena, folder, name), F_OK) == 0;
}

/* That of train.dml is train.plan, or train.dml.plan where a saved plan among those `given` has
 * that name. A folder without it may have another train.dml. */
static const char *name_of_baseline(const struct invocation *invocation, const char *folder,
                                    const struct file_pair *pair, const struct symbols *given) {
    struct arena *arena = invocation->arena;
    const char *name = pair->name;
    if (!is_script_path(name))
        return name;
    const char *plan = arena_format(arena, "%.*s.plan", (int)(strrchr(name, '.') - name), name);
    const char *longer = arena_format(arena, "%s.plan", name);
    if (symbols_find(given, plan, strlen(plan)) || holds(arena, folder, longer))
        plan = longer;
    bool has_only_script = !holds(arena, folder, plan) && holds(arena, folder, name) &&
                           !is_same_file(path_join(arena, folder, name), pair->new);
    return has_only_script && !option_given(invocation, "update") ? name : plan;
}

file_pairs pair_files(const struct invocation *invocation, const char *old, bool old_is_directory,
                      string_vec news) {
    struct arena *arena = invocation->arena;
    file_pairs pairs = {0};
    bool only_directories = true;
    VEC_EACH (path, news) {
        add_new_files(invocation, &pairs, *path, old);
        only_directories &= is_directory(*path);
    }
    struct symbols names = symbols_create(arena), given = symbols_create(arena);
    VEC_EACH (pair, pairs)
        symbols_add(&given, pair->name);
    VEC_EACH (pair, pairs) {
        pair->old = old;
        if (!old_is_directory)
            continue;
        const char *name = name_of_baseline(invocation, old, pair, &given);
        pair->old = path_join(arena, old, name);
        if (text_equal(pair->new, "-"))
            usage_error(invocation, "standard input has no name to look for in %s", old);
        if (symbols_find(&names, name, strlen(name)))
            usage_error(invocation, "two plans are named %s, and would share %s", pair->name,
                        pair->old);
        symbols_add(&names, name);
        pair->lacks_old = access(pair->old, F_OK) != 0;
    }
    if (!old_is_directory || !is_directory(old) ||
        !(only_directories || option_given(invocation, "complete")))
        return pairs;
    /* Nobody can delete a script from an older copy to make a check pass. */
    bool lists_scripts = invocation->command == &diff_command;
    string_vec olds = list_scripts_and_dumps(invocation, old, news);
    VEC_EACH (name, olds)
        if (!symbols_find(&names, *name, strlen(*name)) &&
            (!is_script_path(*name) ||
             (lists_scripts && !symbols_find(&given, *name, strlen(*name)))))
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
