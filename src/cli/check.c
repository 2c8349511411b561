/* explain check: a gate for CI. Every file is judged before anything is written. */
#include "config.h"

#include <sys/stat.h>
#include <unistd.h>

#include "cli/check.h"
#include "cli/file_guard.h"
#include "cli/options.h"
#include "cli/read_runs.h"
#include "render/ci.h"

struct checker {
    struct invocation *invocation;
    check_report report;
    struct output_file *junit, *sarif;
};

static file_pairs files_to_check(const struct invocation *invocation, bool updates) {
    const char *baseline = option_text(invocation, "baseline");
    bool several = invocation->files.count > 1 || is_directory(invocation->files.items[0]);
    struct stat status;
    bool exists = baseline && stat(baseline, &status) == 0;
    bool is_folder = baseline && (exists ? S_ISDIR(status.st_mode)
                                         : updates && (several || text_ends_with(baseline, "/")));
    if (baseline && !*baseline)
        usage_error(invocation, "--baseline is empty");
    if (updates && !baseline)
        usage_error(invocation, "--update needs --baseline");
    if (baseline && text_equal(baseline, "-") &&
        (updates || several || text_equal(invocation->files.items[0], "-")))
        usage_error(invocation, "--baseline - is read once, and needs one plan in a file");
    if (updates && !is_folder && is_script_path(baseline))
        usage_error(invocation, "--update writes a plan, and %s is the name of a script", baseline);
    if (updates && several && !is_folder)
        usage_error(invocation, "--update needs a directory for several plans, and %s is none",
                    baseline);
    if (option_given(invocation, "complete") && !is_folder && (exists || !baseline))
        usage_error(invocation, "--complete needs a directory as --baseline");
    return pair_files(invocation, baseline, is_folder, invocation->files);
}

static void guard_pairs(const struct invocation *invocation, file_pairs pairs, bool updates) {
    VEC_EACH (files, pairs) {
        guard_input(invocation, files->new);
        if (updates && !files->lacks_new)
            guard_output(invocation, files->old, "--update", OUTPUT_DUMP);
        else if (files->old)
            guard_input(invocation, files->old);
    }
}

static struct checked_file name_file(const struct checker *checker, const struct file_pair *files) {
    if (option_given(checker->invocation, "redact"))
        return (struct checked_file){
            arena_format(checker->invocation->arena, "plan%u", checker->report.count + 1),
            files->old ? "its baseline" : NULL};
    if (files->lacks_new)
        return (struct checked_file){files->old};
    return (struct checked_file){text_equal(files->new, "-") ? "<stdin>" : files->new, files->old};
}

static void add_error(struct arena *arena, struct checked_file *file, const char *text) {
    add_check_message(arena, file, (struct check_message){CHECK_ERROR, "not-judged", .text = text});
}

static void open_reports(struct checker *checker) {
    const char *junit = option_text(checker->invocation, "junit");
    const char *sarif = option_text(checker->invocation, "sarif");
    if (junit && !checker->junit)
        checker->junit = guard_open_report(checker->invocation, junit, "--junit");
    if (sarif && !checker->sarif)
        checker->sarif = guard_open_report(checker->invocation, sarif, "--sarif");
}

/* A library passes by the scripts that call it, so some script must be there. */
static void refuse_only_libraries(struct checker *checker) {
    struct arena *arena = checker->invocation->arena;
    VEC_EACH (file, checker->report)
        if (file->plans || file_ruling(file) != RULING_PASSED)
            return;
    VEC_EACH (file, checker->report) {
        file->messages.count = 0;
        add_error(arena, file,
                  arena_format(arena,
                               "%s: it only defines functions, so it cannot be judged without a "
                               "script that calls them",
                               file->name));
    }
}

static void check_files(void *argument) {
    struct checker *checker = argument;
    struct invocation *invocation = checker->invocation;
    struct arena *arena = invocation->arena;
    if (option_given(invocation, "max-slowdown")) {
        check_times(invocation, &checker->report);
        return;
    }
    for (const struct option_spec *spec = label_options; spec->name; spec++)
        if (option_given(invocation, spec->name))
            usage_error(invocation, "--%s needs --max-slowdown", spec->name);
    bool updates = option_given(invocation, "update");
    file_pairs pairs = files_to_check(invocation, updates);
    guard_pairs(invocation, pairs, updates);
    struct check_policy policy = read_check_policy(invocation);
    /* A report that cannot be written fails before any baseline changes. */
    open_reports(checker);
    cli_output(invocation);
    const char **baselines = NEW_ARRAY(arena, const char *, pairs.count);
    for (uint32_t at = 0; at < pairs.count; at++) {
        struct checked_file file = name_file(checker, &pairs.items[at]);
        baselines[at] = check_file(invocation, &policy, &pairs.items[at], &file);
        add_checked_file(arena, &checker->report, &file);
    }
    refuse_unread_options(invocation);
    refuse_only_libraries(checker);
    bool writes = report_ruling(&checker->report) != RULING_NOT_JUDGED;
    for (uint32_t at = 0; at < pairs.count; at++) {
        if (!baselines[at])
            continue;
        if (writes)
            store_text(arena, pairs.items[at].old, baselines[at]);
        checker->report.items[at].updated = writes;
        checker->report.items[at].is_withheld = !writes;
    }
}

static void describe_report(struct document *document, void *data) {
    const struct checker *checker = data;
    bool is_brief = checker->invocation->format == FORMAT_MARKDOWN;
    (is_brief ? check_report_brief : check_report_describe)(
        document, &checker->report, option_given(checker->invocation, "all"));
}

static void put_report(struct json *json, void *checker) {
    check_report_json(json, &((struct checker *)checker)->report);
}

/* With status 2, standard output gets no report. */
static void report_errors(const struct checker *checker) {
    struct arena *arena = checker->invocation->arena;
    const struct checked_file *first = checker->report.items;
    if (checker->report.count == 1 && first->messages.count == 1) {
        cli_note(checker->invocation, "%s", first->messages.items[0].text);
        if (first->is_withheld)
            cli_note(checker->invocation, "no baseline was written");
        return;
    }
    struct writer *out = writer_to_stream(arena, stderr, "standard error");
    struct document *document = text_document(arena, out, false);
    check_report_describe(document, &checker->report, option_given(checker->invocation, "all"));
    document_finish(document);
    writer_flush(out);
}

static const char *path_in_workspace(struct arena *arena, const char *workspace, const char *path) {
    const char *whole = path_resolve(arena, path);
    return text_starts_with(whole, workspace) && access(path, F_OK) == 0 ? whole + strlen(workspace)
                                                                         : path;
}

/* A pull request knows its files by their paths from the top of the repository. */
static void name_from_workspace(struct checker *checker) {
    struct arena *arena = checker->invocation->arena;
    const char *top = getenv("GITHUB_WORKSPACE");
    const char *workspace =
        arena_format(arena, "%s/", path_resolve(arena, top && *top ? top : "."));
    VEC_EACH (file, checker->report) {
        file->name = path_in_workspace(arena, workspace, file->name);
        VEC_EACH (message, file->messages)
            if (message->source.path)
                message->source.path = path_in_workspace(arena, workspace, message->source.path);
    }
}

/* Whatever happened: a CI system must not be left with the last run's result, or with none. */
static void write_for_ci(struct checker *checker) {
    open_reports(checker);
    if (checker->junit) {
        write_junit(output_file_writer(checker->junit), &checker->report);
        output_file_commit(checker->junit);
    }
    struct writer *out = writer_to_stream(checker->invocation->arena, stdout, "standard output");
    if (option_given(checker->invocation, "editor"))
        write_editor_lines(out, &checker->report);
    name_from_workspace(checker);
    if (checker->sarif) {
        write_sarif(output_file_writer(checker->sarif), &checker->report, PACKAGE_VERSION);
        output_file_commit(checker->sarif);
    }
    if (option_given(checker->invocation, "github"))
        write_github_annotations(out, &checker->report);
    writer_flush(out);
}

static enum status run(struct invocation *invocation) {
    struct arena *arena = invocation->arena;
    struct checker checker = {invocation};
    const char *output = option_text(invocation, "output");
    bool for_github = option_given(invocation, "github"),
         has_file = output && !text_equal(output, "-");
    bool annotates = for_github || option_given(invocation, "editor");
    if (for_github && option_given(invocation, "editor"))
        usage_error(invocation, "--github and --editor cannot be combined");
    if (annotates && !has_file && invocation->format != FORMAT_TEXT)
        usage_error(invocation, "--%s takes standard output; name a file for the rest with -o",
                    for_github ? "github" : "editor");
    struct outcome outcome;
    if (!arena_run(arena, check_files, &checker, &outcome)) {
        struct checked_file whole = {"explain check"};
        add_error(arena, &whole, cli_redact_message(invocation, outcome.message));
        add_checked_file(arena, &checker.report, &whole);
        write_for_ci(&checker);
        arena_fail(arena, outcome.failure, "%s", outcome.message);
    }
    enum ruling ruling = report_ruling(&checker.report);
    if (ruling == RULING_NOT_JUDGED)
        report_errors(&checker);
    if (has_file || (ruling != RULING_NOT_JUDGED && !annotates)) {
        cli_answer(invocation, &(struct answer){&checker, "explain check",
                                                .document = describe_report, .json = put_report});
        writer_flush(cli_output(invocation));
    }
    write_for_ci(&checker);
    static const enum status statuses[RULING_COUNT] = {[RULING_NOT_JUDGED] = STATUS_TROUBLE,
                                                       [RULING_FAILED] = STATUS_DIFFERENT,
                                                       [RULING_PASSED] = STATUS_OK};
    return statuses[ruling];
}

static const struct option_spec options[] = {
    {"baseline", "FILE", "fail if the plan is worse than this one; a directory pairs by name"},
    {"update", NULL, "write the baselines, without noise, instead of comparing"},
    {"complete", NULL, "also fail on a baseline that none of the files has"},
    {"exact", NULL, "fail on any change from the baseline"},
    {"tolerance", "[ID=]PERCENT", "how much the peak may grow (10%), or the work of that failure"},
    {"max-distributed", "N", "fail on more distributed operations than this"},
    {"max-memory", "SIZE", "fail on a higher peak of memory than this"},
    {"max-slowdown", "PERCENT", "judge times, not plans: fail on runs this much slower"},
    {"forbid", "OPCODE", "fail on this operator; sp_OPCODE only on Spark (repeatable)"},
    {"fail-on", "ID", "fail on this finding, or on any 'warning' (repeatable)"},
    {"ignore", "ID", "let this finding or regression, run-failed or unknown pass (repeatable)"},
    {"junit", "FILE", "also write the outcome as JUnit XML"},
    {"sarif", "FILE", "also write the failures as SARIF"},
    {"editor", NULL, "print 'file:line: warning:' lines instead of text"},
    {"github", NULL, "print annotations for GitHub Actions instead of text"},
    {"all", NULL, "list every failure, not only the first few of each kind"},
    {0},
};

const struct command check_command = {
    .name = "check",
    .operands = "FILE...",
    .summary = "Is the plan worse than its baseline, or past a limit?",
    .examples = "explain check scripts/ --baseline baselines/ --update\n"
                "explain check scripts/ --baseline baselines/\n"
                "explain check plan.txt --baseline baseline.txt\n"
                "explain check plan.txt --max-distributed 3 --fail-on warning\n"
                "explain check new/ --baseline old/ --max-slowdown 20%\n",
    .min_files = 1,
    .formats = DOCUMENT_FORMATS | FORMAT_BIT(FORMAT_JSON),
    .options = {options, label_options},
    .run = run,
};
