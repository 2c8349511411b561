/* explain analyze: runs a script under the probe, and shows what each line took. */
#include <unistd.h>

#include "base/text.h"
#include "cli/python.h"
#include "cli/record_output.h"
#include "cli/run_outputs.h"
#include "cli/script_options.h"
#include "cli/unread_options.h"
#include "session/child.h"
#include "session/runner.h"
#include "session/script_mistakes.h"

static const struct option_spec options[] = {
    {"save", "FILE", "keep the record, for profile and diff"},
    {"lineage", "reuse_full|reuse_multilevel|reuse_hybrid", "let SystemDS reuse results"},
    {"python", "PROGRAM", "run a Python program with this, and not with python3"},
    {"all", NULL, "open built-in functions, and list every wait and finding"},
    {"view", "lines|flame", "draw a heated graph of the lines, or a flame graph", PICTURE_FORMATS},
    {"max-nodes", "N", "fold a picture to this many nodes (0 for no limit)", GRAPH_FORMATS},
    {"ignore", "ID", "leave out this finding (repeatable)"},
    {0},
};

static void check_options(const struct invocation *invocation) {
    if (option_given(invocation, "input") || option_given(invocation, "scale"))
        usage_error(invocation, "analyze runs on the real data, so it takes no --input or --scale; "
                                "name a file with --arg X=data/X.csv");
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

static enum status run(struct invocation *invocation) {
    struct arena *arena = invocation->arena;
    check_options(invocation);
    uint32_t ignored = option_ignored_findings(invocation);
    struct view_options views = option_views(invocation);
    const char *path = *invocation->files.items, *save = option_text(invocation, "save");
    struct compilation script = script_compilation(invocation, arena, path);
    refuse_unread_arguments(invocation, &script);
    struct installation found = is_python_path(path)
                                    ? (struct installation){0}
                                    : find_installation(arena, option_text(invocation, "systemds"));
    /* Both are opened first: a path that cannot be written must not cost a long run. */
    if (save)
        guard_output(invocation, save, "--save", OUTPUT_DUMP);
    struct run_output saved = run_output_before(invocation, &script, "--save", save,
                                                save ? output_file_open(arena, save) : NULL);
    cli_output(invocation);
    struct run_output report = run_output_before(
        invocation, &script, "-o", option_text(invocation, "output"), invocation->output_file);
    struct script_run run = {.script = &script,
                             .is_text = text_equal(path, "-"),
                             .lineage = option_text(invocation, "lineage"),
                             .limits_cores = option_given(invocation, "cores"),
                             .timeout = option_number(invocation, "timeout", 0)};
    direct_printing(invocation, &run);
    struct dump *dump = is_python_path(path) ? cli_run_python(invocation, &run)
                                             : session_run(invocation->session, &found, &run);
    const struct script_info *info = dump->sections.items->plan->script;
    bool moved = run_output_gives_way(invocation, &saved, info);
    if (run_output_gives_way(invocation, &report, info)) {
        invocation->output_file = report.file;
        invocation->output = output_file_writer(report.file);
        moved = true;
    }
    session_settle(invocation->session, dump, (string_vec){0});
    if (saved.file) {
        write_raw_script(output_file_writer(saved.file), info);
        output_file_commit(saved.file);
    }
    struct run_profile profile =
        run_profile_of(arena, find_runs(arena, dump).items, option_given(invocation, "all"));
    profile.findings = find_findings(arena, dump, ignored);
    write_record(invocation, &profile, &views, ignored);
    enum run_state state = info->measured->state;
    return moved ? STATUS_TROUBLE : state == RUN_FINISHED ? STATUS_OK : STATUS_DIFFERENT;
}

const struct command analyze_command = {
    .name = "analyze",
    .operands = "SCRIPT",
    .summary = "Run a script or a Python program: the time, runs and sizes of each line.",
    .examples = "explain analyze train.dml --arg X=data/X.csv --heap 8g\n"
                "explain analyze train.dml --save before.record\n"
                "explain analyze train.py --save train.record -- ARGUMENT...\n"
                "explain analyze train.dml --view flame -o time.svg\n",
    .min_files = 1,
    .max_files = 1,
    .formats =
        DOCUMENT_FORMATS | PICTURE_FORMATS | FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_FOLDED),
    .options = {options},
    .takes_only_scripts = true,
    .run = run,
};
