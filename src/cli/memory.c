/* explain memory: a plan's memory and parallelism, and what another heap would change. */
#include "cli/memory_sweep.h"
#include "cli/script_options.h"
#include "view/memory/memory_view.h"

static const struct option_spec options[] = {
    {"heap", "SIZE", "list what moves with this JVM heap, such as 8g"},
    {"budget", "SIZE", "the same for this memory budget, 0.7 of the heap"},
    {"all", NULL, "list every row of each table"},
    {"view", "WHAT", "with lists: draw the map, or time by size, executors, heap, ...",
     IMAGE_FORMATS, INPUT_SCRIPT},
    {0},
};

/* In bytes; UNKNOWN without a what-if. */
static double asked_budget(const struct invocation *invocation) {
    /* A script is compiled for the heap, so nothing has to be predicted. */
    bool has_heap = option_given(invocation, "heap") && !is_compilable(*invocation->files.items);
    if (!has_heap && !option_given(invocation, "budget"))
        return UNKNOWN;
    if (has_heap && option_given(invocation, "budget"))
        usage_error(invocation, "give --heap or --budget, not both");
    const char *name = has_heap ? "heap" : "budget";
    if (wants_image(invocation))
        usage_error(invocation, "--%s does not change the plot: leave out one of them", name);
    double size = option_size(invocation, name, UNKNOWN);
    if (size < MEGABYTE)
        usage_error(invocation, "--%s %s is less than 1 MB; give a unit, as in 8g or 512m", name,
                    option_text(invocation, name));
    return has_heap ? size * BUDGET_SHARE : size;
}

/* A log may hold both kinds of plan, and hops have SystemDS's own estimates for a what-if. */
static const struct section *pick_plan(const struct invocation *invocation, const struct dump *dump,
                                       bool what_if) {
    bool prefers_hops = what_if && !option_given(invocation, "section") &&
                        dump_first(dump, SECTION_BIT(SECTION_HOPS));
    unsigned kinds = prefers_hops ? SECTION_BIT(SECTION_HOPS)
                     : option_given(invocation, "section") || !dump_first(dump, PROGRAM_SECTIONS)
                         ? PLAN_SECTIONS
                         : PROGRAM_SECTIONS;
    const struct section *section = cli_pick_section(invocation, dump, kinds, "a plan");
    if (what_if && plan_budget(section->plan) < 0)
        refuse_at(&dump->diagnostics, section->line,
                  "a what-if needs the plan's \"Memory Budget\" line, which is missing");
    return section;
}

struct shown {
    struct memory_report report;
    struct chart chart;
};

static void describe(struct document *document, void *shown) {
    view_memory(document, &((struct shown *)shown)->report);
}

static void put(struct json *json, void *shown) {
    json_memory(json, &((struct shown *)shown)->report);
}

static void plot(struct writer *out, void *shown) {
    write_chart_svg(out, &((struct shown *)shown)->chart);
}

static enum status run(struct invocation *invocation) {
    option_lists lists = find_option_lists(invocation);
    if (lists.count)
        return run_sweep(invocation, lists);
    if (option_given(invocation, "view"))
        usage_error(invocation, "--view draws a sweep: give a list, as in --scale 1,10,100");
    struct arena *arena = invocation->arena;
    struct memory_report report = {.other_budget = asked_budget(invocation),
                                   .all = option_given(invocation, "all")};
    const struct dump *dump = cli_read_dump(invocation, arena, invocation->files.items[0]);
    const struct section *section = pick_plan(invocation, dump, report.other_budget >= 0);
    report.truncated = section->truncated;
    report.model = section->model;
    struct shown shown = {report};
    if (wants_image(invocation) && !memory_chart(arena, section->model, &shown.chart))
        refuse_at(&dump->diagnostics, section->line,
                  "nothing to plot: no matrix of known size lives on the driver");
    cli_answer(invocation,
               &(struct answer){&shown, arena_format(arena, "Memory of %s", dump->name),
                                .subject = {dump, section, .answer_comes_first = true},
                                .document = describe, .json = put, .write[FORMAT_SVG] = plot});
    return STATUS_OK;
}

const struct command memory_command = {
    .name = "memory",
    .operands = "FILE",
    .summary = "How much memory and parallelism? What would another heap change?",
    .examples = "explain memory train.dml --scale 1,10,100 --heap 4g,16g,64g\n"
                "explain memory train.dml --arg batch=256,1024 --heap 2g,8g\n"
                "explain memory train.dml --scale 100 --num-executors 2,8,32 -o time.png\n"
                "explain memory plan.hops.txt --heap 8g\n"
                "explain memory plan.runtime.txt -o memory.svg\n",
    .min_files = 1,
    .max_files = 1,
    .formats = DOCUMENT_FORMATS | FORMAT_BIT(FORMAT_JSON) | IMAGE_FORMATS,
    .options = {options},
    .run = run,
    .lists = SWEPT_OPTIONS};
