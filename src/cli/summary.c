#include "cli/command.h"
#include "view/show.h"

struct summary {
    const struct dump *dump;
    struct summary_options options;
};

struct summaries {
    struct invocation *invocation;
    const char *path; /* in hand */
    VEC(struct summary) files;
};

static void describe(struct document *document, void *data) {
    const struct summaries *all = data;
    VEC_EACH (file, all->files)
        describe_summary(document, file->dump, &file->options);
}

static void put(struct json *json, void *data) {
    const struct summaries *all = data;
    json_open_array(json, "files");
    VEC_EACH (file, all->files)
        summary_json(json, all->invocation->arena, file->dump, &file->options);
    json_close(json);
}

static void read_file(void *argument) {
    struct summaries *all = argument;
    struct invocation *invocation = all->invocation;
    struct summary file = {cli_read_dump(invocation, invocation->arena, all->path),
                           {.all = option_given(invocation, "all"),
                            .ignored_findings = option_ignored_findings(invocation)}};
    if (option_given(invocation, "section"))
        file.options.only = cli_pick_section(invocation, file.dump, ~0U, "a section");
    VEC_PUSH(invocation->arena, all->files, file);
}

static enum status run(struct invocation *invocation) {
    struct summaries all = {invocation};
    struct outcome last = {0};
    VEC_EACH (path, invocation->files) {
        all.path = *path;
        cli_attempt(invocation, &last, read_file, &all);
    }
    cli_end_attempts(invocation, &last);
    const struct summary *first = all.files.items;
    struct answer answer = {&all, first->dump->name, .document = describe, .json = put};
    const struct section *plan =
        first->options.only ? first->options.only : dump_first(first->dump, PROGRAM_SECTIONS);
    if (all.files.count == 1 && plan && section_is(plan, PLAN_SECTIONS))
        answer.subject = (struct subject){first->dump, plan, first->options.ignored_findings};
    cli_answer(invocation, &answer);
    return STATUS_OK;
}

static const struct option_spec options[] = {
    {"all", NULL, "list every section, function and finding"},
    {"ignore", "ID", "leave out this finding (repeatable)"},
    {0},
};

const struct command summary_command = {
    .name = "summary",
    .operands = "FILE...",
    .summary = "Counts, calls, memory and findings on one screen.",
    .examples = "explain summary run.log\n"
                "explain summary --json plans/*.txt\n",
    .min_files = 1,
    .formats = DOCUMENT_FORMATS | FORMAT_BIT(FORMAT_JSON),
    .options = {options},
    .run = run,
};
