#include "cli/command.h"
#include "view/show.h"

struct summaries {
    struct arena *arena;
    struct dump **dumps;
    struct summary_options *options;
    uint32_t count;
};

static void describe(struct document *document, void *data) {
    const struct summaries *all = data;
    for (uint32_t at = 0; at < all->count; at++)
        describe_summary(document, all->dumps[at], &all->options[at]);
}

static void put(struct json *json, void *data) {
    const struct summaries *all = data;
    json_open_array(json, "files");
    for (uint32_t at = 0; at < all->count; at++)
        summary_json(json, all->arena, all->dumps[at], &all->options[at]);
    json_close(json);
}

static enum status run(struct invocation *invocation) {
    uint32_t count = invocation->files.count;
    struct dump **dumps = cli_read_dumps(invocation, invocation->files);
    struct summary_options *options = NEW_ARRAY(invocation->arena, struct summary_options, count);
    for (uint32_t at = 0; at < count; at++) {
        options[at].all = option_given(invocation, "all");
        options[at].ignored_findings = option_ignored_findings(invocation);
        if (option_given(invocation, "section"))
            options[at].only = cli_pick_section(invocation, dumps[at], ~0U, "a section");
    }
    struct answer answer = {&(struct summaries){invocation->arena, dumps, options, count},
                            dumps[0]->name, .document = describe, .json = put};
    const struct section *plan =
        options->only ? options->only : dump_first(*dumps, PROGRAM_SECTIONS);
    if (count == 1 && plan && section_is(plan, PLAN_SECTIONS))
        answer.subject = (struct subject){*dumps, plan, options->ignored_findings};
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
