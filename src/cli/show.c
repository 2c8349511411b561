#include "view/show.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/doc_sources.h"
#include "ir/script_info.h"
#include "view/summary.h"

/* Refuses an option that the format would silently ignore. */
static void check_options(const struct invocation *invocation) {
    const unsigned drawn = PICTURE_FORMATS | FORMAT_BIT(FORMAT_MARKDOWN);
    const unsigned narrowed = drawn | FORMAT_BIT(FORMAT_TEXT);
    const struct {
        const char *option;
        unsigned formats;
        const char *wanted;
    } rules[] = {
        {"view", drawn, "--dot, --svg or --markdown"},
        {"focus", narrowed, "text, --markdown or a picture"},
        {"max-nodes", drawn, "--dot, --svg or --markdown"},
        {"function", narrowed, "text, --markdown or a picture"},
        {"lines", narrowed, "text, --markdown or a picture"},
        {"depth", narrowed, "text, --markdown or a picture"},
    };
    for (size_t at = 0; at < COUNT_OF(rules); at++)
        if (option_given(invocation, rules[at].option) &&
            !(rules[at].formats & FORMAT_BIT(invocation->format)))
            usage_error(invocation, "--%s needs %s", rules[at].option, rules[at].wanted);
}

/* Of a plan, only a picture can show a focus. */
static const struct section *choose_focused_trace(const struct invocation *invocation,
                                                  const struct dump *dump,
                                                  const struct view_options *options) {
    const unsigned traces = SECTION_BIT(SECTION_LINEAGE);
    if (!dump_first(dump, traces) || options->function || options->first_line)
        usage_error(invocation,
                    "--focus needs --dot, --svg or --markdown, except for a lineage trace");
    return cli_pick_section(invocation, dump, traces, "a lineage trace");
}

static const struct section *choose_section(const struct invocation *invocation,
                                            const struct dump *dump,
                                            const struct view_options *options) {
    bool numbered = option_given(invocation, "section");
    bool has_program = !numbered && dump_first(dump, PROGRAM_SECTIONS);
    if (options->focus && invocation->format == FORMAT_TEXT)
        return choose_focused_trace(invocation, dump, options);
    if (options->function || options->first_line)
        return cli_pick_section(invocation, dump, has_program ? PROGRAM_SECTIONS : PLAN_SECTIONS,
                                "a plan");
    if (wants_picture(invocation))
        return cli_pick_section(invocation, dump, has_program ? PROGRAM_SECTIONS : DRAWN_SECTIONS,
                                "a plan or a lineage trace");
    return numbered ? cli_pick_section(invocation, dump, ~0U, "a section") : NULL;
}

/* A script has two plans, of which its section is the runtime one. */
static void choose_plan(const struct invocation *invocation, struct dump *dump,
                        struct view_options *options) {
    VEC_EACH (section, dump->sections) {
        if (section->kind != SECTION_RUNTIME || !plan_is_compiled(section->plan))
            continue;
        options->lists_operations = true;
        if (text_equal(option_text(invocation, "plan"), "hops")) {
            section->kind = SECTION_HOPS;
            section->plan = section->plan->script->hop_plan;
        }
    }
    if (!options->lists_operations)
        usage_error(invocation, "--plan needs a script; --section picks a plan of a log");
}

/* The plan for which plain --markdown is a page to publish; NULL if details were asked for, or if
 * the input has other things to show. */
static const struct section *published_plan(const struct invocation *invocation,
                                            const struct dump *dump, const struct section *only) {
    for (const struct option_spec *spec = show_command.options[0]; spec->name; spec++)
        if (option_given(invocation, spec->name))
            return NULL;
    const unsigned of_one_run = SECTION_BIT(SECTION_RECOMPILE) | SECTION_BIT(SECTION_STATISTICS) |
                                SECTION_BIT(SECTION_ERROR);
    const struct section *plan = only ? only : dump_first(dump, PROGRAM_SECTIONS);
    VEC_EACH (section, dump->sections)
        if (!only && section != plan && !section_is(section, of_one_run))
            return NULL;
    return invocation->format == FORMAT_MARKDOWN && plan && section_is(plan, PROGRAM_SECTIONS) &&
                   !plan->plan->is_fragment
               ? plan
               : NULL;
}

static enum status run(struct invocation *invocation) {
    check_options(invocation);
    struct view_options options = option_views(invocation);
    struct dump *dump = cli_read_dump(invocation, invocation->arena, *invocation->files.items);
    if (option_given(invocation, "plan"))
        choose_plan(invocation, dump, &options);
    const struct section *only = choose_section(invocation, dump, &options);
    const struct section *published = published_plan(invocation, dump, only);
    if (published) {
        const struct doc_page *page = doc_page_of_plan(invocation->arena, dump, published->plan);
        struct document *document = cli_document(invocation, dump->name);
        describe_doc_report(document, page, published, &options);
        document_finish(document);
    } else if (wants_picture(invocation)) {
        cli_graph(invocation, view_of(only)->graph(invocation->arena, only, &options));
    } else if (invocation->format == FORMAT_RAW) {
        write_raw_dump(cli_output(invocation), dump, only);
    } else if (invocation->format == FORMAT_JSON) {
        struct json *json = cli_json(invocation);
        dump_json(json, invocation->arena, dump, only);
        json_close(json);
    } else {
        struct document *document = cli_document(invocation, dump->name);
        (invocation->format == FORMAT_TEXT ? describe_dump : document_dump)(document, dump, only,
                                                                            &options);
        document_finish(document);
    }
    return STATUS_OK;
}

static const struct option_spec options[] = {
    {"all", NULL, "add bookkeeping, unoptimized copies and built-in functions"},
    {"function", "NAME", "only this function"},
    {"lines", "A-B", "only the blocks that touch these script lines"},
    {"depth", "N", "only N levels of blocks, or N steps from --focus"},
    {"plan", "runtime|hops", "of a script, list this plan in place of its lines"},
    {"view", "calls|blocks|ops", "what a picture's nodes are; by default, what fits"},
    {"focus", "NAME", "only what feeds a variable, opcode or id, and what it feeds"},
    {"max-nodes", "N", "fold a picture to this many nodes (150; 0 for no limit)"},
    {0},
};

const struct command show_command = {
    .name = "show",
    .operands = "FILE",
    .summary = "What does this script, plan, lineage trace or log say?",
    .examples = "explain train.dml --input X=200000000x100 --heap 16g\n"
                "explain plan.txt\n"
                "explain plan.txt --dot | dot -Tsvg > plan.svg\n"
                "explain run.log -o report.html\n"
                "explain plan.txt --function fit --source script.dml\n"
                "explain plan.txt --focus X --depth 2 -o x.png\n",
    .min_files = 1,
    .max_files = 1,
    .formats =
        DOCUMENT_FORMATS | PICTURE_FORMATS | FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_RAW),
    .options = {options},
    .run = run,
};
