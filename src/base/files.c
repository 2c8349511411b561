#include "base/base.h"

#include <dirent.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static void close_stream(void *stream) {
    fclose(stream);
}

static void close_directory(void *directory) {
    closedir(directory);
}

void arena_own_stream(struct arena *arena, FILE *stream) {
    arena_on_destroy(arena, close_stream, stream);
}

FILE *open_stream(struct arena *arena, const char *path, const char *mode) {
    FILE *stream = fopen(path, mode);
    if (stream)
        arena_own_stream(arena, stream);
    return stream;
}

FILE *open_to_read(struct arena *arena, const char *path) {
    FILE *stream = open_stream(arena, path, "rbe");
    if (!stream)
        arena_fail(arena, FAILURE_INPUT, "%s: cannot open: %s", path, strerror(errno));
    return stream;
}

string_vec list_directory(struct arena *arena, const char *path) {
    struct arena *open = arena_child(arena);
    DIR *directory = opendir(path);
    if (!directory)
        arena_fail(arena, FAILURE_INPUT, "%s: cannot read: %s", path, strerror(errno));
    arena_on_destroy(open, close_directory, directory);
    string_vec names = {0};
    for (const struct dirent *entry; (entry = readdir(directory));)
        if (!text_is_among(entry->d_name, ". .."))
            VEC_PUSH(arena, names, arena_copy_text(arena, entry->d_name));
    arena_destroy(open);
    VEC_SORT(names, compare_texts);
    return names;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool is_directory(const char *path) {
    struct stat status;
    return !text_equal(path, "-") && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

const char *path_join(struct arena *arena, const char *directory, const char *name) {
    bool separate = *directory && *name && !text_ends_with(directory, "/");
    return arena_format(arena, "%s%s%s", directory, separate ? "/" : "", name);
}

const char *path_folder(struct arena *arena, const char *path) {
    const char *slash = path ? strrchr(path, '/') : NULL;
    return slash ? arena_copy(arena, path, (size_t)(slash - path) + (slash == path)) : NULL;
}

bool has_extension(const char *path, const char *extensions) {
    const char *own = strrchr(path, '.');
    for (const char *at = extensions; own && at; at = strchr(at + 1, '.'))
        if (strlen(own) == strcspn(at, " ") && !strncasecmp(own, at, strlen(own)))
            return true;
    return false;
}

bool file_starts_with(const char *path, const char *title) {
    char line[64] = "";
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    bool matches =
        file && fgets(line, sizeof line, file) && !strncmp(line, title, strcspn(title, "\n"));
    if (file)
        fclose(file);
    return matches;
}

/* realpath() will not do: it needs the file to exist, and goes on past /dev/fd/N. */
const char *path_resolve(struct arena *arena, const char *path) {
    char buffer[PATH_MAX];
    if (*path != '/' && !getcwd(buffer, sizeof buffer))
        return path;
    const char *resolved = *path == '/' ? "/" : arena_copy_text(arena, buffer), *rest = path;
    for (unsigned links = 0; *(rest += strspn(rest, "/"));) {
        const char *name = arena_copy(arena, rest, strcspn(rest, "/"));
        rest += strlen(name);
        if (text_equal(name, ".") || text_equal(name, "..")) {
            resolved = name[1] ? path_folder(arena, resolved) : resolved;
            continue;
        }
        const char *next = path_join(arena, resolved, name);
        bool is_stream = !*rest && is_same_file(resolved, "/dev/fd");
        ssize_t length = is_stream ? -1 : readlink(next, buffer, sizeof buffer);
        if (length <= 0) {
            resolved = next;
            continue;
        }
        if (++links > MAX_LINKS)
            arena_fail(arena, FAILURE_INPUT, "%s: %s", path, strerror(ELOOP));
        rest = arena_format(arena, "%.*s%s", (int)length, buffer, rest);
        resolved = *rest == '/' ? "/" : resolved;
    }
    return resolved;
}

int path_descriptor(struct arena *arena, const char *path) {
    const char *resolved = path_resolve(arena, path), *slash = strrchr(resolved, '/');
    int64_t number;
    bool names_one = slash && is_same_file(path_folder(arena, resolved), "/dev/fd") &&
                     parse_integer(slash + 1, strlen(slash + 1), &number);
    return names_one && number >= 0 && number <= INT_MAX ? (int)number : -1;
}

void make_directories_for(struct arena *arena, const char *path) {
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *directory = arena_copy(arena, path, (size_t)(slash - path));
        if (!is_directory(directory) && mkdir(directory, 0777) != 0 && errno != EEXIST)
            arena_fail(arena, FAILURE_OUTPUT, "%s: cannot create: %s", directory, strerror(errno));
    }
}
