#include "session/installation.h"

#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <unistd.h>

#define PROBE_JAR "explain-probe.jar"
#define LAUNCHER "python/run_program.py"
#define INSTALL_JAVA "sudo apt-get install openjdk-17-jre-headless"
#define SPARK_PACKAGE "'pyspark==3.5.*'"

enum { OLDEST_JAVA = 17 };

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* The first file under `folder` that matches, in the order of any braces. The folder's own name is
 * no pattern. */
static const char *match(struct arena *arena, const char *folder, const char *pattern) {
    if (!folder)
        return NULL;
    struct writer *escaped = writer_to_memory(arena);
    for (const char *at = folder; *at; at++)
        write_format(escaped, "%s%c", strchr("*?[{\\", *at) ? "\\" : "", *at);
    write_format(escaped, "/%s", pattern);
    glob_t found = {0};
    char path[PATH_MAX];
    bool exists = glob(writer_text(escaped), GLOB_BRACE, NULL, &found) == 0 &&
                  realpath(*found.gl_pathv, path);
    globfree(&found);
    return exists ? arena_copy_text(arena, path) : NULL;
}

/* With its links left alone. A relative entry would let the current folder supply the program. */
static const char *on_path(struct arena *arena, const char *name) {
    string_vec folders = split_text(arena, variable("PATH") ? variable("PATH") : "", ":");
    VEC_EACH (folder, folders) {
        const char *path = arena_format(arena, "%s/%s", *folder, name);
        if (**folder == '/' && access(path, X_OK) == 0)
            return path;
    }
    return NULL;
}

/* The folder whose bin/ holds this program. */
static const char *home_of(struct arena *arena, const char *program) {
    char path[PATH_MAX];
    return program && realpath(program, path) ? path_folder(arena, path_folder(arena, path)) : NULL;
}

static const char *own_folder(struct arena *arena) {
    char path[PATH_MAX];
    return realpath("/proc/self/exe", path) ? path_folder(arena, path) : NULL;
}

/* Where scripts/test puts the packages, for a program that is still in its build folder. */
static const char *checkout_packages(struct arena *arena) {
    const char *folder = own_folder(arena);
    return match(arena, folder, PROBE_JAR) ? match(arena, folder, "../.packages") : NULL;
}

/* Python imports from its current folder first, so it must not run in the script's. */
static const char *python_package(struct arena *arena, const char *name) {
    const char *python = on_path(arena, "python3");
    int ends[2];
    if (!python || pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    struct command_line line = {arena_child(arena)};
    const char *find_package = "import importlib.util, sys\n"
                               "found = importlib.util.find_spec(sys.argv[1])\n"
                               "print(found and found.origin or '', end='')";
    ADD_WORDS(&line, python, "-Bc", find_package, name);
    child_start(line, (struct child_setup){CHILD_NOTHING, ends[1], CHILD_NOTHING, .folder = "/"});
    close(ends[1]);
    char path[PATH_MAX];
    ssize_t length = read(ends[0], path, sizeof path - 1);
    close(ends[0]);
    arena_destroy(line.arena);
    path[length > 0 ? length : 0] = '\0';
    return path_folder(arena, path);
}

/* In the Python package or the folder around it, a build from source, or a binary release. */
static const char *systemds_in(struct arena *arena, const char *folder) {
    return match(arena, folder, "{{,systemds/,target/}SystemDS.jar,{,lib/}systemds-*[0-9].jar}");
}

static const char *find_systemds(struct arena *arena, const char *option) {
    const char *named = option ? option : variable("SYSTEMDS_ROOT");
    const char *jar = systemds_in(arena, named);
    if (named && !jar)
        arena_fail(arena, FAILURE_INPUT, "%s names %s, which holds no SystemDS.jar",
                   option ? "--systemds" : "SYSTEMDS_ROOT", named);
    if (!jar)
        jar = systemds_in(arena, home_of(arena, on_path(arena, "systemds")));
    if (!jar)
        jar = systemds_in(arena, checkout_packages(arena));
    if (!jar)
        jar = systemds_in(arena, python_package(arena, "systemds"));
    if (!jar)
        arena_fail(arena, FAILURE_INPUT,
                   "a script needs SystemDS, and there is none in SYSTEMDS_ROOT, on PATH or in "
                   "Python. Name one with --systemds DIR, or run: pip install systemds==3.4.0 %s",
                   SPARK_PACKAGE);
    return jar;
}

/* The folder of its jars. SystemDS's packages hold a part of Spark, which is not enough. */
static const char *spark_in(struct arena *arena, const char *folder, const char *jars) {
    return path_folder(arena,
                       match(arena, folder, arena_format(arena, "%s/spark-sql_*.jar", jars)));
}

static const char *find_spark(struct arena *arena, const char *systemds_folder) {
    const char *named = variable("SPARK_HOME");
    const char *jars = spark_in(arena, named, "jars");
    if (named && !jars)
        arena_fail(arena, FAILURE_INPUT, "SPARK_HOME names %s, which holds no jars of Spark",
                   named);
    if (!jars)
        jars = spark_in(arena, systemds_folder, "{lib,../pyspark/jars}");
    if (!jars)
        jars = spark_in(arena, home_of(arena, on_path(arena, "spark-submit")), "jars");
    if (!jars)
        jars = spark_in(arena, checkout_packages(arena), "pyspark/jars");
    if (!jars)
        jars = spark_in(arena, python_package(arena, "pyspark"), "jars");
    if (!jars)
        arena_fail(arena, FAILURE_INPUT,
                   "SystemDS's compiler needs Spark's jars, and there are none in SPARK_HOME or in "
                   "Python. Run: pip install %s",
                   SPARK_PACKAGE);
    return jars;
}

/* 0 if it does not say, as behind a version manager's shim. Only messages may depend on it. */
static uint32_t java_version(struct arena *arena, const char *java) {
    const char *release = match(arena, home_of(arena, java), "release");
    FILE *file = release ? open_stream(arena, release, "re") : NULL;
    const char key[] = "JAVA_VERSION=\"";
    uint32_t version = 0;
    for (char line[256]; file && !version && fgets(line, sizeof line, file);)
        if (text_starts_with(line, key))
            version = (uint32_t)strtoul(line + strlen(key), NULL, 10);
    return version == 1 ? 8 : version;
}

_Noreturn void refuse_java(struct arena *arena, const char *java, const char *what) {
    arena_fail(arena, FAILURE_INPUT,
               "%s %s, and SystemDS needs %d. Point JAVA_HOME at one, or run: %s", java, what,
               OLDEST_JAVA, INSTALL_JAVA);
}

static const char *find_java(struct arena *arena) {
    const char *java = match(arena, variable("JAVA_HOME"), "bin/java");
    if (!java)
        java = on_path(arena, "java");
    if (!java)
        arena_fail(arena, FAILURE_INPUT,
                   "a script needs Java, and there is none in JAVA_HOME or on PATH. Run: %s",
                   INSTALL_JAVA);
    uint32_t version = java_version(arena, java);
    if (version && version < OLDEST_JAVA)
        refuse_java(arena, java, arena_format(arena, "is Java %u", version));
    return java;
}

/* In the build folder, or under the same prefix. */
static const char *find_probe(struct arena *arena) {
    const char *jar = match(arena, own_folder(arena), "{.,../share/explain}/" PROBE_JAR);
    if (!jar)
        arena_fail(
            arena, FAILURE_INPUT,
            "a script needs %s, and this explain was built without a JDK or ASM. Build it again "
            "after: sudo apt-get install openjdk-17-jdk-headless libasm-java",
            PROBE_JAR);
    return jar;
}

struct installation find_installation(struct arena *arena, const char *systemds, bool with_spark) {
    struct installation found = {find_java(arena)};
    found.systemds = find_systemds(arena, systemds);
    found.probe = find_probe(arena);
    const char *folder = path_folder(arena, found.systemds);
    const char *libraries = text_ends_with(folder, "/lib") ? "" : "/lib";
    found.class_path =
        arena_format(arena, "%s:%s:%s%s/*", found.probe, found.systemds, folder, libraries);
    if (with_spark)
        found.class_path =
            arena_format(arena, "%s:%s/*", found.class_path, find_spark(arena, folder));
    return found;
}

struct command_line python_command(struct arena *arena, const char *named, const char *folder,
                                   const char *java_options) {
    const char *name = named ? named : "python3";
    const char *python = strchr(name, '/') ? name : on_path(arena, name);
    if (!python || access(python, X_OK) != 0 || is_directory(python))
        arena_fail(arena, FAILURE_INPUT,
                   "a Python program needs %s, and there is none%s; --python names another", name,
                   strchr(name, '/') ? "" : " on PATH");
    const char *probe = find_probe(arena), *packages = checkout_packages(arena);
    const char *launcher = match(arena, path_folder(arena, probe), LAUNCHER);
    if (!launcher)
        arena_fail(arena, FAILURE_INPUT, "a Python program needs %s/%s; install explain again",
                   path_folder(arena, probe), LAUNCHER);
    /* A checkout's packages serve a Python that has no SystemDS. */
    const char *spare = packages ? arena_format(arena, "%s:%s/python", packages, packages) : "";
    struct command_line line = {arena};
    ADD_WORDS(&line, python, launcher, folder, probe, java_options, spare);
    return line;
}

struct command_line java_command(struct arena *arena, const struct installation *installation) {
    static const char *const opened[] = {
        "java.io",  "java.lang", "java.lang.invoke",     "java.lang.ref",
        "java.nio", "java.util", "java.util.concurrent", "sun.nio.ch"};
    struct command_line java = {arena};
    ADD_WORDS(&java, installation->java, "--add-modules=jdk.incubator.vector");
    for (size_t at = 0; at < COUNT_OF(opened); at++)
        add_argument(&java, "--add-opens=java.base/%s=ALL-UNNAMED", opened[at]);
    /* Without the first two, it would leave files behind. */
    ADD_WORDS(&java, "-XX:-UsePerfData", "-XX:+ErrorFileToStderr", "-cp", installation->class_path);
    return java;
}
