#include "session/runner.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/files.h"
#include "base/units.h"
#include "session/child.h"
#include "session/private_folder.h"

/* SystemDS empties this folder when it ends, but leaves it. */
#define SCRATCH "scratch_space"
#define RECORD "%s/run.record"

enum { SECONDS_TO_STOP = 20 };

static void add_all(struct arena *arena, string_vec *words, const char *const *more, size_t count) {
    for (size_t at = 0; at < count; at++)
        VEC_PUSH(arena, *words, more[at]);
}

static void add_java_options(struct arena *arena, string_vec *words,
                             const struct installation *installation, const struct script_run *run,
                             const char *folder) {
    const struct compilation *script = run->script;
    const char *const options[] = {
        arena_format(arena, "-Xmx%.0fm", floor(script->heap / MEGABYTE)),
        arena_format(arena, "-javaagent:%s=" RECORD, installation->probe, folder),
        arena_format(arena, "-Dexplain.folder=%s", folder),
        arena_format(arena, "-Djava.io.tmpdir=%s", folder), /* for Spark's blocks */
        "-Dslf4j.internal.verbosity=ERROR",
        "-Dspark.master=local[*]",
        "-Dspark.app.name=explain",
        "-Dspark.driver.host=127.0.0.1",
        "-Dspark.driver.bindAddress=127.0.0.1",
        "-Dspark.ui.enabled=false"};
    add_all(arena, words, options, COUNT_OF(options));
    if (script->states_cores)
        VEC_PUSH(arena, *words, arena_format(arena, "-XX:ActiveProcessorCount=%u", script->cores));
}

/* For probe/explain/Launch.java. */
static void add_probe_options(struct arena *arena, string_vec *words,
                              const struct compilation *script) {
    const char *const cluster[] = {
        arena_format(arena, "-Dexplain.executors=%u", script->executors),
        arena_format(arena, "-Dexplain.executor-cores=%u", script->executor_cores),
        arena_format(arena, "-Dexplain.executor-memory=%.0f", script->executor_memory)};
    VEC_PUSH(arena, *words, "-Dexplain.command=analyze");
    VEC_PUSH(arena, *words, arena_format(arena, "-Dexplain.script=%s", script->path));
    add_all(arena, words, cluster, script->mode == MODE_SINGLE_NODE ? 0 : COUNT_OF(cluster));
    VEC_EACH (argument, script->arguments)
        VEC_PUSH(arena, *words,
                 arena_format(arena, "-Dexplain.argument.%s=%s", argument->name, argument->value));
}

/* For probe/explain/Redirect.java. */
static void add_redirections(struct arena *arena, string_vec *words, const struct script_run *run,
                             const char *folder) {
    if (run->hides_outputs || run->outputs || run->sample)
        VEC_PUSH(arena, *words,
                 arena_format(arena, "-Dexplain.outputs=%s", run->outputs ? run->outputs : folder));
    if (run->sample)
        VEC_PUSH(
            arena, *words,
            arena_format(arena, "-Dexplain.sample=%.0f", ceil(run->sample->share * 1e6 - 0.5)));
    for (uint32_t at = 0; run->sample && at < run->sample->inputs.count; at++) {
        const struct stand_in *input = &run->sample->inputs.items[at];
        const char *const options[] = {
            arena_format(arena, "-Dexplain.sample.%u=%s", at, input->path),
            arena_format(arena, "-Dexplain.sample.%u.file=%s", at, input->file),
            arena_format(arena, "-Dexplain.sample.%u.rows=%" PRId64, at, input->rows)};
        add_all(arena, words, options, COUNT_OF(options));
    }
}

/* They override the configuration's. */
static void add_settings(struct arena *arena, string_vec *words, const struct script_run *run) {
    const char *const settings[][2] = {{"sysds.codegen.enabled", run->codegen},
                                       {"sysds.compressed.linalg", run->compression}};
    for (size_t at = 0; at < COUNT_OF(settings); at++)
        if (settings[at][1])
            VEC_PUSH(
                arena, *words,
                arena_format(arena, "-Dexplain.setting.%s=%s", settings[at][0], settings[at][1]));
}

static void add_systemds_options(struct arena *arena, string_vec *words,
                                 const struct script_run *run) {
    static const char *const modes[] = {
        [MODE_HYBRID] = "hybrid", [MODE_SINGLE_NODE] = "singlenode", [MODE_SPARK] = "spark"};
    const struct compilation *script = run->script;
    const char *const pairs[][2] = {
        {run->is_text ? "-s" : "-f", run->is_text ? script->text : script->path},
        {"-exec", modes[script->mode]},
        {"-config", script->config},
        {"-lineage", run->lineage}};
    for (size_t at = 0; at < COUNT_OF(pairs); at++)
        add_all(arena, words, pairs[at], pairs[at][1] ? 2 : 0);
}

/* The timeout arrives as the signal that child_wait() passes on, and again to kill. */
static timer_t start_timer(struct arena *arena, double seconds) {
    timer_t timer;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGTERM};
    seconds = fmin(fmax(seconds, 0.1), INT32_MAX);
    struct itimerspec when = {.it_value = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)},
                              .it_interval = {SECONDS_TO_STOP}};
    if (timer_create(CLOCK_MONOTONIC, &event, &timer) != 0 ||
        timer_settime(timer, 0, &when, NULL) != 0)
        arena_fail(arena, FAILURE_INPUT, "cannot set a timeout: %s", strerror(errno));
    return timer;
}

struct run_ending await_run(struct arena *arena, struct child *child, double timeout) {
    timer_t timer = timeout > 0 ? start_timer(arena, timeout) : NULL;
    int signal = 0, status = child_wait(child, &signal);
    if (timeout > 0)
        timer_delete(timer);
    return (struct run_ending){status, signal != 0};
}

struct run_ending run_script(struct arena *arena, const struct installation *installation,
                             const struct script_run *run) {
    struct arena *running = arena_child(arena);
    const char *folder = private_folder(running, access(SCRATCH, F_OK) == 0 ? NULL : SCRATCH);
    string_vec words = java_command(arena, installation);
    add_java_options(arena, &words, installation, run, folder);
    add_probe_options(arena, &words, run->script);
    add_redirections(arena, &words, run, folder);
    add_settings(arena, &words, run);
    VEC_PUSH(arena, words, "org.apache.sysds.api.DMLScript");
    add_systemds_options(arena, &words, run);
    struct child *child =
        child_start(running, words, (struct child_setup){CHILD_NOTHING, run->output, run->errors});
    struct run_ending ending = await_run(arena, child, run->timeout);
    FILE *record = fopen(arena_format(arena, RECORD, folder), "rbe");
    if (record)
        arena_own_stream(arena, record);
    arena_destroy(running);
    return (struct run_ending){ending.status, ending.was_stopped, record};
}
