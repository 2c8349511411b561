/* explain analyze: runs a script under the probe, and shows what each line took. */
#include <sched.h>
#include <unistd.h>

#include "cli/file_guard.h"
#include "cli/options.h"
#include "cli/record_output.h"
#include "cli/trials.h"
#include "view/memory/memory_view.h"
#include "view/plan/plan_views.h"
#include "view/script/script_view.h"

static void check_options(const struct invocation *invocation) {
    if (option_given(invocation, "input") || option_given(invocation, "scale"))
        usage_error(invocation, "analyze runs on the real data, so it takes no --input or --scale; "
                                "name a file with --arg X=data/X.csv");
    if (option_given(invocation, "like"))
        usage_error(invocation, "analyze measures a run itself; --like goes with other commands");
    if (option_given(invocation, "section"))
        usage_error(invocation, "--section is for a log; analyze takes a script");
    check_record_format(invocation);
}

/* What a script prints is free text, in which no name could be told from a harmless word. */
static void direct_printing(const struct invocation *invocation, struct script_run *run) {
    run->output = invocation->output_file ? STDOUT_FILENO : STDERR_FILENO;
    run->errors = STDERR_FILENO;
    if (!invocation->redactor)
        return;
    run->output = run->errors = CHILD_NOTHING;
    cli_note(invocation, "note: --redact leaves out what the script and SystemDS print");
}

static bool outputs_give_way(struct invocation *invocation, struct run_output *saved,
                             struct run_output *report, const struct script_info *script) {
    bool moved = run_output_gives_way(invocation, saved, script);
    if (!run_output_gives_way(invocation, report, script))
        return moved;
    invocation->output_file = report->file;
    invocation->output = output_file_writer(report->file);
    return true;
}

static enum status answer_trials(struct trials *trials, struct run_output *saved,
                                 struct run_output *report) {
    bool moved = outputs_give_way(trials->invocation, saved, report, trials->first);
    if (saved->file) {
        write_text(output_file_writer(saved->file), writer_text(trials->records));
        output_file_commit(saved->file);
    }
    enum status status = write_trials(trials);
    return moved ? STATUS_TROUBLE : status;
}

/* --sample: a run on some of the rows, and what it forecasts for all of them. */

/* As the JVM will count them, unless a container limits it. */
static uint32_t own_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
}

static struct dump *compile_for(struct invocation *invocation, struct compilation script,
                                uint32_t cores) {
    /* The real data counts, not the sizes that the script's comments plan for. */
    script.inputs = (__typeof__(script.inputs)){0};
    script.scale = 1;
    script.cores = script.states_cores ? script.cores : cores;
    return cli_compile(invocation, invocation->arena, &script);
}

static const struct sample *take_sample(struct invocation *invocation,
                                        const struct compilation *script, struct dump **whole) {
    struct arena *arena = invocation->arena;
    double share = share_in(arena, option_text(invocation, "sample"));
    *whole = compile_for(invocation, *script, own_cores());
    const struct sample *sample =
        draw_sample(invocation->session, arena, (*whole)->sections.items->model, share);
    struct writer *inputs = writer_to_memory(arena);
    VEC_EACH (input, sample->inputs)
        write_format(inputs, "%s%s rows of %s", inputs->length ? ", " : "",
                     format_count(input->rows).text, input->path);
    if (!invocation->redactor)
        cli_note(invocation, "running on a sample: %s", writer_text(inputs));
    return sample;
}

struct outlook {
    const struct dump *whole;
    const struct run_profile *profile;
    const struct view_options *options;
};

static void describe(struct document *document, void *data) {
    const struct outlook *outlook = data;
    describe_script(document, outlook->whole, outlook->whole->sections.items, outlook->options);
}

static void put(struct json *json, void *data) {
    const struct outlook *outlook = data;
    struct model *model = outlook->whole->sections.items->model;
    run_json(json, outlook->profile);
    json_open_list(json, "more_runs");
    json_close(json);
    json_put_forecast(json, model);
    json_open_object(json, "full_run");
    json_put_integer(json, "expected_on_spark", plan_spark_use(model).count);
    json_memory_brief(json, model);
    json_put_script(json, model, true);
    json_close(json);
}

static void write_forecast(struct invocation *invocation, const struct compilation *script,
                           struct dump *whole, const struct run_profile *profile,
                           const struct view_options *options) {
    struct session *session = invocation->session;
    int64_t cores = profile->run->plan->plan->script->machine.cores;
    if (cores != whole->sections.items->plan->script->machine.cores)
        whole = compile_for(invocation, *script, (uint32_t)cores);
    session->like = profile->run->dump;
    session_settle(session, whole, (string_vec){0});
    cli_answer(invocation, &(struct answer){&(struct outlook){whole, profile, options}, whole->name,
                                            .subject = {whole, whole->sections.items,
                                                        option_ignored_findings(invocation)},
                                            .document = describe, .json = put});
}

static enum status run(struct invocation *invocation) {
    struct arena *arena = invocation->arena;
    check_options(invocation);
    uint32_t ignored = option_ignored_findings(invocation);
    struct view_options views = option_views(invocation);
    const char *path = *invocation->files.items, *save = option_text(invocation, "save");
    struct compilation script = script_compilation(invocation, arena, path);
    refuse_unread_arguments(invocation, &script);
    if (wants_trials(invocation))
        check_trials(invocation, &script);
    struct installation found =
        is_python_path(path) ? (struct installation){0}
                             : find_installation(arena, option_text(invocation, "systemds"), true);
    /* Both are opened first: a path that cannot be written must not cost a long run. */
    if (save)
        guard_output(invocation, save, "--save", OUTPUT_DUMP);
    struct run_output saved = run_output_before(invocation, &script, "--save", save,
                                                save ? output_file_open(arena, save) : NULL);
    cli_output(invocation);
    struct run_output report = run_output_before(
        invocation, &script, "-o", option_text(invocation, "output"), invocation->output_file);
    struct dump *whole = NULL;
    struct script_run run = {.script = &script,
                             .is_text = text_equal(path, "-"),
                             .timeout = option_number(invocation, "timeout", 0),
                             .python = option_text(invocation, "python"),
                             .arguments = invocation->program_arguments,
                             .states_heap = option_given(invocation, "heap")};
    if (option_given(invocation, "sample"))
        run.sample = take_sample(invocation, &script, &whole);
    direct_printing(invocation, &run);
    if (wants_trials(invocation))
        return answer_trials(run_trials(invocation, &found, &run), &saved, &report);
    choose_run_settings(invocation, 0, &run);
    struct dump *dump = is_python_path(path) ? session_run_python(invocation->session, &run)
                                             : session_run(invocation->session, &found, &run);
    const struct script_info *info = dump->sections.items->plan->script;
    bool moved = outputs_give_way(invocation, &saved, &report, info);
    session_settle(invocation->session, dump, (string_vec){0});
    if (saved.file) {
        write_raw_script(output_file_writer(saved.file), info);
        output_file_commit(saved.file);
    }
    struct run_profile profile =
        run_profile_of(arena, find_runs(arena, dump).items, option_given(invocation, "all"));
    profile.findings = find_findings(arena, dump, ignored);
    enum run_state state = info->measured->state;
    if (run.sample && state == RUN_FINISHED)
        write_forecast(invocation, &script, whole, &profile, &views);
    else
        write_record(invocation, &profile, &views, ignored);
    if (run.sample && state != RUN_FINISHED)
        cli_note(invocation, "no forecast: the run on a sample of the rows did not finish%s",
                 state == RUN_FAILED ? "; a larger sample, or the whole, may not fail" : "");
    return moved ? STATUS_TROUBLE : state == RUN_FINISHED ? STATUS_OK : STATUS_DIFFERENT;
}

static const struct option_spec options[] = {
    {"save", "FILE", "keep the record, for profile and diff"},
    {"sample", "SHARE", "run on some of the rows (2%), write nothing, and forecast the full run",
     DOCUMENT_FORMATS | FORMAT_BIT(FORMAT_JSON)},
    {"python", "PROGRAM", "run a Python program with this, and not with python3"},
    {"all", NULL, "open built-in functions, and list every wait and finding"},
    {"view", "lines|flame", "draw a heated graph of the lines, or a flame graph", PICTURE_FORMATS},
    {"max-nodes", "N", "fold a picture to this many nodes (0 for no limit)", GRAPH_FORMATS},
    {"ignore", "ID", "leave out this finding (repeatable)"},
    {0},
};

const struct command analyze_command = {
    .name = "analyze",
    .operands = "SCRIPT",
    .summary = "Run a script or a Python program: the time, runs and sizes of each line.",
    .examples = "explain analyze train.dml --arg X=data/X.csv --heap 8g\n"
                "explain analyze train.dml --sample 2%\n"
                "explain analyze train.dml --save before.record\n"
                "explain analyze train.py --save train.record -- ARGUMENT...\n"
                "explain analyze train.dml --lineage none,reuse_full --repeat 4\n"
                "explain analyze train.dml --view flame -o time.svg\n",
    .min_files = 1,
    .max_files = 1,
    .formats =
        DOCUMENT_FORMATS | PICTURE_FORMATS | FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_FOLDED),
    .options = {options, trial_options},
    .lists = TRIED_OPTIONS,
    .takes_only_scripts = true,
    .run = run,
};
