/* Runs a script on the user's SystemDS, under the probe. Spark stays in the same process. */
#include <unistd.h>

#include "ir/run_record.h"
#include "session/parts.h"

/* SystemDS empties this folder when it ends, but leaves it. */
#define SCRATCH "scratch_space"
#define RECORD "%s/run.record"

static void add_java_options(struct command_line *java, const struct compilation *script,
                             const char *probe, const char *folder) {
    add_argument(java, "-Xmx%.0fm", floor(script->heap / MEGABYTE));
    add_argument(java, "-javaagent:%s=" RECORD, probe, folder);
    add_argument(java, "-Dexplain.folder=%s", folder);
    add_argument(java, "-Djava.io.tmpdir=%s", folder); /* for Spark's blocks */
    ADD_WORDS(java, "-Dslf4j.internal.verbosity=ERROR", "-Dspark.master=local[*]",
              "-Dspark.app.name=explain", "-Dspark.driver.host=127.0.0.1",
              "-Dspark.driver.bindAddress=127.0.0.1", "-Dspark.ui.enabled=false");
    if (script->states_cores)
        add_argument(java, "-XX:ActiveProcessorCount=%u", script->cores);
}

/* For probe/explain/Launch.java. */
static void add_probe_options(struct command_line *java, const struct compilation *script) {
    add_argument(java, "-Dexplain.command=analyze");
    add_argument(java, "-Dexplain.script=%s", script->path);
    if (script->mode != MODE_SINGLE_NODE) {
        add_argument(java, "-Dexplain.executors=%u", script->executors);
        add_argument(java, "-Dexplain.executor-cores=%u", script->executor_cores);
        add_argument(java, "-Dexplain.executor-memory=%.0f", script->executor_memory);
    }
    VEC_EACH (argument, script->arguments)
        add_argument(java, "-Dexplain.argument.%s=%s", argument->name, argument->value);
}

/* For probe/explain/Redirect.java. */
static void add_redirections(struct command_line *java, const struct script_run *run,
                             const char *folder) {
    if (run->hides_outputs || run->outputs || run->sample)
        add_argument(java, "-Dexplain.outputs=%s", run->outputs ? run->outputs : folder);
    if (run->sample)
        add_argument(java, "-Dexplain.sample=%.0f", ceil(run->sample->share * 1e6 - 0.5));
    for (uint32_t at = 0; run->sample && at < run->sample->inputs.count; at++) {
        const struct stand_in *input = &run->sample->inputs.items[at];
        add_argument(java, "-Dexplain.sample.%u=%s", at, input->path);
        add_argument(java, "-Dexplain.sample.%u.file=%s", at, input->file);
        add_argument(java, "-Dexplain.sample.%u.rows=%" PRId64, at, input->rows);
    }
}

static void add_systemds(struct command_line *java, const struct script_run *run) {
    const struct compilation *script = run->script;
    /* These two override the configuration's. */
    if (run->codegen)
        add_argument(java, "-Dexplain.setting.sysds.codegen.enabled=%s", run->codegen);
    if (run->compression)
        add_argument(java, "-Dexplain.setting.sysds.compressed.linalg=%s", run->compression);
    ADD_WORDS(java, "org.apache.sysds.api.DMLScript", run->is_text ? "-s" : "-f",
              run->is_text ? script->text : script->path, "-exec",
              split_text(java->arena, EXEC_MODES, "|").items[script->mode]);
    if (script->config)
        ADD_WORDS(java, "-config", script->config);
    if (run->lineage)
        ADD_WORDS(java, "-lineage", run->lineage);
}

struct ending run_script(struct arena *arena, const struct installation *installation,
                         const struct script_run *run, FILE **record) {
    struct arena *running = arena_child(arena);
    const char *folder = private_folder(running, access(SCRATCH, F_OK) == 0 ? NULL : SCRATCH);
    struct command_line java = java_command(running, installation);
    add_java_options(&java, run->script, installation->probe, folder);
    add_probe_options(&java, run->script);
    add_redirections(&java, run, folder);
    add_systemds(&java, run);
    struct ending ending =
        child_wait(child_start(java, (struct child_setup){CHILD_NOTHING, run->output, run->errors}),
                   run->timeout);
    *record = open_stream(arena, arena_format(arena, RECORD, folder), "rbe");
    arena_destroy(running);
    return ending;
}

struct running {
    struct arena *arena;
    const struct compilation *script;
    struct ending ending;
    FILE *record;
    struct dump *dump;
};

/* Without a run, the probe's file holds the script's mistakes or nothing. */
static void read_record(void *argument) {
    struct running *running = argument;
    struct arena *arena = running->arena;
    const char *name = running->script->path;
    struct ending ending = running->ending;
    struct input input = {.stream = running->record};
    char start[sizeof SCRIPT_TITLE] = "";
    if (!input.stream || !fgets(start, sizeof start, input.stream) ||
        fseek(input.stream, 0, SEEK_SET) != 0)
        arena_fail(arena, FAILURE_INPUT, "%s: %s before the script started to run", name,
                   ending.was_stopped ? "SystemDS was stopped"
                   : ending.status ? arena_format(arena, "Java ended with status %d", ending.status)
                                   : "nothing was measured; SystemDS ended, or the probe did,");
    if (text_equal(start, SCRIPT_TITLE))
        refuse_mistakes(read_script_mistakes(arena, name, &input), running->script);
    const struct dump *dump = running->dump = open_dump(arena, name, &input);
    if (dump->sections.count != 1 || dump->sections.items->kind != SECTION_RUNTIME ||
        !plan_record(dump->sections.items->plan))
        refuse_at(&dump->diagnostics, 0, "the probe left no record that can be read");
}

struct dump *session_run(struct session *session, const struct installation *installation,
                         const struct script_run *run) {
    struct running running = {session->arena, run->script};
    running.ending = run_script(session->arena, installation, run, &running.record);
    struct outcome outcome;
    if (!arena_run(session->arena, read_record, &running, &outcome))
        arena_fail(session->arena, outcome.failure, "%s%s", outcome.message,
                   run->sample ? " (this was on a sample of the rows)" : "");
    state_facts(session, running.dump, run->script);
    return running.dump;
}
