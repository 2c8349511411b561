#include "view/show.h"
#include "cli/doc.h"

#define DRAWN (PICTURE_FORMATS | FORMAT_BIT(FORMAT_MARKDOWN))
#define NARROWED (DRAWN | FORMAT_BIT(FORMAT_TEXT))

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
            section->model = model_create(dump->arena, section->plan);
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

struct shown {
    struct invocation *invocation;
    struct dump *dump;
    const struct section *only, *published;
    struct view_options options;
};

static void describe(struct document *document, void *data) {
    const struct shown *shown = data;
    if (shown->published)
        describe_doc_report(
            document,
            doc_page_of_plan(shown->invocation->arena, shown->dump, shown->published->model),
            shown->published, &shown->options);
    else
        (shown->invocation->format == FORMAT_TEXT ? describe_dump : document_dump)(
            document, shown->dump, shown->only, &shown->options);
}

static void put(struct json *json, void *data) {
    const struct shown *shown = data;
    dump_json(json, shown->invocation->arena, shown->dump, shown->only);
}

static const struct graph *draw(struct arena *arena, void *data) {
    const struct shown *shown = data;
    return view_of(shown->only)->graph(arena, shown->only, &shown->options);
}

static void write_raw(struct writer *out, void *data) {
    const struct shown *shown = data;
    write_raw_dump(out, shown->dump, shown->only);
}

static enum status run(struct invocation *invocation) {
    struct shown shown = {invocation, .options = option_views(invocation)};
    shown.dump = cli_read_dump(invocation, invocation->arena, *invocation->files.items);
    if (option_given(invocation, "plan"))
        choose_plan(invocation, shown.dump, &shown.options);
    shown.only = choose_section(invocation, shown.dump, &shown.options);
    shown.published = published_plan(invocation, shown.dump, shown.only);
    cli_answer(invocation,
               &(struct answer){&shown, shown.dump->name, .document = describe, .json = put,
                                .graph = draw, .write[FORMAT_RAW] = write_raw});
    return STATUS_OK;
}

static const struct option_spec options[] = {
    {"all", NULL, "add bookkeeping, unoptimized copies and built-in functions"},
    {"function", "NAME", "only this function", NARROWED},
    {"lines", "A-B", "only these script lines; with --all, also what they call", NARROWED},
    {"depth", "N", "only N levels of blocks, or N steps from --focus", NARROWED},
    {"plan", "runtime|hops", "of a script, list this plan in place of its lines"},
    {"view", "calls|blocks|ops", "what a picture's nodes are; by default, what fits", DRAWN},
    {"focus", "NAME", "only what feeds a variable, opcode or id, and what it feeds", NARROWED},
    {"max-nodes", "N", "fold a picture to this many nodes (150; 0 for no limit)", DRAWN},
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
