#include "hpctoolkit/database.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"
#include "hpctoolkit/reader.h"

bool is_database_file(const char *path) {
    static const char *const names[] = {"experiment.xml", "experiment.mt", "meta.db",   "cct.db",
                                        "profile.db",     "trace.db",      "FORMATS.md"};
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    for (size_t at = 0; at < COUNT_OF(names); at++)
        if (text_equal(name, names[at]))
            return true;
    return text_ends_with(name, ".hpctrace") || text_ends_with(name, ".metric-db");
}

bool is_database(const char *path) {
    DIR *directory = opendir(path);
    bool found = !directory && is_database_file(path);
    for (const struct dirent *entry; directory && !found && (entry = readdir(directory));)
        found = is_database_file(entry->d_name);
    if (directory)
        closedir(directory);
    return found;
}

const char *database_directory(struct arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        arena_fail(arena, FAILURE_INPUT, "%s: cannot read: %s", path, strerror(errno));
    size_t length = strlen(path);
    while (!S_ISDIR(status.st_mode) && length && path[length - 1] != '/')
        length--;
    while (length > 1 && path[length - 1] == '/')
        length--;
    return length ? arena_copy(arena, path, length) : ".";
}

const char *database_path(const struct database *database, const char *name) {
    return arena_format(database->arena, "%s/%s", database->directory, name);
}

bool is_time_metric(const char *name) {
    static const char *const signs[] = {"(sec)",    "(usec)",    "(us)",   "CPUTIME",
                                        "REALTIME", "WALLCLOCK", "cycles", "TOT_CYC"};
    for (size_t at = 0; at < COUNT_OF(signs); at++)
        if (strcasestr(name, signs[at]))
            return true;
    return false;
}

static bool holds(const struct database *database, const char *name) {
    return access(database_path(database, name), F_OK) == 0;
}

static string_vec list_trace_files(const struct database *database) {
    string_vec names = {0};
    DIR *directory = open_directory(database->arena, database->directory);
    /* Hidden files include the "._" companions in archives made on macOS. */
    for (const struct dirent *entry; (entry = readdir(directory));)
        if (text_ends_with(entry->d_name, ".hpctrace") && entry->d_name[0] != '.')
            VEC_PUSH(database->arena, names, arena_copy_text(database->arena, entry->d_name));
    VEC_SORT(names, compare_texts);
    return names;
}

static _Noreturn void refuse_database(const struct database *database, const char *cause) {
    arena_fail(database->arena, FAILURE_INPUT, "%s: %s", database->directory, cause);
}

static void read_version_2(struct database *database) {
    string_vec names = list_trace_files(database);
    bool merged = holds(database, "experiment.mt");
    if (!holds(database, "experiment.xml"))
        refuse_database(database,
                        merged || names.count
                            ? "it has traces but no experiment.xml; hpcprof makes a database "
                              "from a directory of measurements"
                            : "not an HPCToolkit database: it has no meta.db or experiment.xml");
    read_experiment(database);
    if (merged)
        read_merged_traces(database);
    else if (names.count)
        read_unmerged_traces(database, &names);
    else
        refuse_database(database, "it has no experiment.mt or .hpctrace files; hpcrun -t records "
                                  "a trace");
}

struct trace *read_database(struct arena *arena, const char *directory) {
    struct database *database = NEW_WITH(
        arena, struct database, .arena = arena, .directory = directory,
        .trace = trace_create(arena, directory), .frame_of_id.arena = arena, .ns_per_tick = 1);
    bool has_meta = holds(database, "meta.db"), has_trace = holds(database, "trace.db");
    if (has_meta && !has_trace)
        refuse_database(database, "it has no trace.db; hpcrun -t records a trace");
    if (has_meta || (has_trace && !holds(database, "experiment.xml")))
        read_version_4(database);
    else if (has_trace)
        refuse_database(database, "trace.db without meta.db is a pre-release of version 4, which "
                                  "is not supported");
    else
        read_version_2(database);
    attach_records(database);
    return database->trace;
}
