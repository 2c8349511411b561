/* explain check: a gate for CI. Every file is judged before anything is written. */
#include <sys/stat.h>

#include "base/text.h"
#include "cli/baseline_file.h"
#include "cli/check_policy.h"
#include "cli/file_guard.h"
#include "cli/file_pairs.h"
#include "cli/judged.h"
#include "render/ci.h"

struct checker {
    struct invocation *invocation;
    struct check_policy policy;
    bool updates;
    check_report report;
    const char **baseline_texts; /* per pair: what to write, or NULL */
};

static struct checked_plan read_plan(struct invocation *invocation, struct arena *arena,
                                     const char *path, bool is_baseline) {
    const struct dump *dump = cli_read_dump(invocation, arena, path);
    struct checked_plan plan = pick_judged(invocation, dump, PROGRAM_SECTIONS, is_baseline);
    refuse_partial(plan);
    return plan;
}

static void note_open_end(struct arena *arena, struct checked_file *file, const struct plan *plan) {
    if (!plan->closed && plan->header.cp_size == UNKNOWN)
        VEC_PUSH(
            arena, file->remarks,
            (struct remark){.rule = "open-end",
                            .message = "the plan lacks its closing empty line: it may be cut"});
}

/* Returns the baseline to write, if any. */
static const char *judge(struct checker *checker, const struct file_pair *files,
                         struct checked_file *file) {
    struct invocation *invocation = checker->invocation;
    struct arena *arena = invocation->arena, *plans = arena_child(arena);
    struct checked_plan new = read_plan(invocation, plans, files->new, false), old = {0};
    const struct plan_diff *diff = NULL;
    if (files->lacks_old && !checker->updates) {
        VEC_PUSH(arena, file->remarks,
                 (struct remark){true, "no-baseline",
                                 .message = "this plan has no baseline; --update writes one"});
    } else if (files->old && !checker->updates) {
        old = read_plan(invocation, plans, files->old, true);
        diff = compare_judged(plans, old, new, checker->policy.tolerance);
        check_changes(arena, file, &checker->policy, diff);
    }
    if (!diff)
        note_open_end(arena, file, new.section->plan);
    check_limits(arena, file, &checker->policy, new.section->plan);
    check_findings(arena, file, &checker->policy, new, &old, diff);
    const char *text = NULL;
    if (checker->updates && !count_failures(file))
        text = baseline_text(invocation, new, files->old);
    arena_destroy(plans);
    return text;
}

static void put_failures_first(struct arena *arena, struct checked_file *file) {
    struct checked_file sorted = *file;
    sorted.remarks.items = NULL;
    sorted.remarks.count = sorted.remarks.capacity = 0;
    for (int fails = 1; fails >= 0; fails--)
        VEC_EACH (remark, file->remarks)
            if (remark->fails == fails)
                VEC_PUSH(arena, sorted.remarks, *remark);
    *file = sorted;
}

static void check_pair(struct checker *checker, const struct file_pair *files) {
    struct arena *arena = checker->invocation->arena;
    struct checked_file file = {text_equal(files->new, "-") ? "<stdin>" : files->new,
                                .baseline = files->old};
    if (option_given(checker->invocation, "redact"))
        file = (struct checked_file){arena_format(arena, "plan%u", checker->report.count + 1),
                                     .baseline = files->old ? "its baseline" : NULL};
    const char **text = &checker->baseline_texts[checker->report.count];
    if (files->lacks_new)
        VEC_PUSH(arena, file.remarks,
                 (struct remark){true, "no-plan",
                                 .message =
                                     "the baseline has no plan; delete it if its script is gone"});
    else
        *text = judge(checker, files, &file);
    file.updated = *text != NULL;
    put_failures_first(arena, &file);
    VEC_PUSH(arena, checker->report, file);
}

static file_pairs files_to_check(const struct invocation *invocation, bool updates) {
    const char *baseline = option_text(invocation, "baseline");
    bool several = invocation->files.count > 1 || is_directory(invocation->files.items[0]);
    struct stat status;
    bool exists = baseline && stat(baseline, &status) == 0;
    bool is_folder = baseline && (exists ? S_ISDIR(status.st_mode)
                                         : updates && (several || text_ends_with(baseline, "/")));
    if (baseline && text_equal(baseline, "-") &&
        (updates || several || text_equal(invocation->files.items[0], "-")))
        usage_error(invocation, "--baseline - is read once, and needs one plan in a file");
    if (updates && several && !is_folder)
        usage_error(invocation, "--update needs a directory for several plans, and %s is none",
                    baseline);
    return pair_files(invocation, baseline, is_folder, invocation->files);
}

static void write_report(struct invocation *invocation, const check_report *report) {
    if (invocation->format == FORMAT_JSON) {
        struct json *json = cli_json(invocation);
        check_report_json(json, report);
        json_close(json);
    } else {
        struct document *document = cli_document(invocation, "explain check");
        check_report_describe(document, report, option_given(invocation, "all"));
        document_finish(document);
    }
}

static enum status run(struct invocation *invocation) {
    struct arena *arena = invocation->arena;
    struct checker checker = {invocation, read_check_policy(invocation),
                              .updates = option_given(invocation, "update")};
    const char *output = option_text(invocation, "output"),
               *junit = option_text(invocation, "junit");
    bool annotates = option_given(invocation, "github"),
         has_file = output && !text_equal(output, "-");
    if (annotates && !has_file && invocation->format != FORMAT_TEXT)
        usage_error(invocation, "--github takes standard output; name a file for the rest with -o");
    file_pairs pairs = files_to_check(invocation, checker.updates);
    VEC_EACH (files, pairs) {
        guard_input(invocation, files->new);
        if (checker.updates && !files->lacks_new)
            guard_output(invocation, files->old, "--update", OUTPUT_DUMP);
        else if (files->old)
            guard_input(invocation, files->old);
    }
    struct output_file *junit_file = junit ? guard_open_report(invocation, junit, "--junit") : NULL;
    checker.baseline_texts = NEW_ARRAY(arena, const char *, pairs.count);
    VEC_EACH (files, pairs)
        check_pair(&checker, files);

    /* A report that cannot be written fails before any baseline changes. */
    cli_output(invocation);
    for (uint32_t at = 0; at < pairs.count; at++)
        if (checker.baseline_texts[at])
            write_baseline(arena, pairs.items[at].old, checker.baseline_texts[at]);
    if (junit_file) {
        write_junit(output_file_writer(junit_file), &checker.report);
        output_file_commit(junit_file);
    }
    if (has_file || !annotates)
        write_report(invocation, &checker.report);
    if (annotates) {
        struct writer *out = writer_to_stream(arena, stdout, "standard output");
        writer_flush(cli_output(invocation));
        write_github_annotations(out, &checker.report);
        writer_flush(out);
    }
    return count_failed_files(&checker.report) ? STATUS_DIFFERENT : STATUS_OK;
}

static const struct option_spec options[] = {
    {"baseline", "FILE", "fail if the plan is worse than this one; a directory pairs by name"},
    {"update", NULL, "write the baselines, without noise, instead of comparing"},
    {"exact", NULL, "fail on any change from the baseline"},
    {"tolerance", "PERCENT", "how much peak memory may grow (10%)"},
    {"max-distributed", "N", "fail on more distributed operations than this"},
    {"max-memory", "SIZE", "fail on a higher peak of memory than this"},
    {"forbid", "OPCODE", "fail on this operator; sp_OPCODE only on Spark (repeatable)"},
    {"fail-on", "ID", "fail on this finding, or on any 'warning' (repeatable)"},
    {"ignore", "ID", "never fail on this finding or regression (repeatable)"},
    {"junit", "FILE", "also write the outcome as JUnit XML"},
    {"github", NULL, "print annotations for GitHub Actions instead of text"},
    {"all", NULL, "list every failure, not only the first few of each kind"},
    {0},
};

const struct command check_command = {
    .name = "check",
    .operands = "FILE...",
    .summary = "Is the plan worse than its baseline, or past a limit?",
    .examples = "explain check plan.txt --baseline baseline.txt\n"
                "explain check plans/ --baseline baselines/ --update\n"
                "explain check plan.txt --max-distributed 3 --fail-on warning\n",
    .min_files = 1,
    .formats = DOCUMENT_FORMATS | FORMAT_BIT(FORMAT_JSON),
    .options = {options},
    .run = run,
};
