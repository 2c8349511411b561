/* explain memory: a plan's memory and parallelism, and what another heap would change. */
#include "cli/options.h"
#include "view/memory/memory_view.h"
#include "view/script/sweep_view.h"

static const struct option_spec options[] = {
    {"heap", "SIZE", "list what moves with this JVM heap, such as 8g"},
    {"budget", "SIZE", "the same for this memory budget, 0.7 of the heap"},
    {"all", NULL, "list every row of each table"},
    {"view", "WHAT", "with lists: draw the map, or time by size, executors, heap, ...",
     IMAGE_FORMATS, INPUT_SCRIPT},
    {0},
};

/* With lists of sizes, arguments or machines. */

/* The options that take lists, in the order of enum sweep_kind. */
#define SWEPT_OPTIONS "scale arg executor-memory executor-cores cores num-executors heap"

enum { MOST_POINTS = 400 };

struct swept {
    struct sweep sweep;
    const struct plot *plot; /* NULL for the map */
};

static enum sweep_kind kind_of(const struct listed_option *list) {
    unsigned kind = 0;
    for (const char *name = SWEPT_OPTIONS; !text_starts_with(name, list->name); kind++)
        name = strchr(name, ' ') + 1;
    return kind;
}

/* NULL for the map, which shows a list of heaps best. */
static const struct sweep_axis *axis_to_draw(const struct invocation *invocation,
                                             const struct sweep *sweep) {
    const char *view = option_text(invocation, "view"), *known = "map";
    if (!view)
        return sweep_axis_of(sweep, SWEEP_HEAP) ? NULL : sweep->axes.items;
    VEC_EACH (axis, sweep->axes) {
        if (text_equal(view, axis_name(axis)))
            return axis;
        known = arena_format(invocation->arena, "%s|%s", known, axis_name(axis));
    }
    if (!text_equal(view, "map"))
        usage_error(invocation, "with these lists --view is one of %s, not '%s'", known, view);
    return NULL;
}

static void note_idle_lists(const struct invocation *invocation, const struct sweep *sweep) {
    bool lists_executors = false;
    VEC_EACH (axis, sweep->axes)
        lists_executors |= is_about_executors(axis->kind);
    if (!sweep->script->reads.count && sweep_axis_of(sweep, SWEEP_SCALE))
        cli_note(invocation, "%s: note: it reads no file, so --scale changes nothing", sweep->name);
    if (lists_executors && !sweep->uses_cluster)
        cli_note(invocation, "%s: note: nothing computes on Spark, so the executors hardly matter",
                 sweep->name);
}

static void compile_points(struct invocation *invocation, option_lists lists, uint32_t count,
                           struct sweep *sweep) {
    struct arena *arena = invocation->arena;
    struct compilation compilation =
        script_compilation(invocation, arena, *invocation->files.items);
    /* A malformed value must not wait for the compilations before it. */
    for (uint32_t at = 0; at < count; at++)
        choose_combination(arena, lists, at, &compilation);
    for (uint32_t at = 0; at < count; at++) {
        struct arena *scratch = arena_child(arena);
        choose_combination(arena, lists, at, &compilation);
        struct dump *dump = cli_compile(invocation, scratch, &compilation);
        struct model *model = dump->sections.items->model;
        /* Every point has the same warnings. */
        dump->diagnostics.warnings.count *= !at;
        session_settle(invocation->session, dump, (string_vec){0});
        add_sweep_point(arena, sweep, model, compilation.scale);
        if (at) {
            arena_destroy(scratch);
        } else {
            sweep->script = model->plan->script;
            sweep->name = sweep->script->files.items->path;
        }
    }
}

static void describe_swept(struct document *document, void *swept) {
    describe_sweep(document, &((struct swept *)swept)->sweep);
}

static void put_swept(struct json *json, void *swept) {
    json_put_sweep(json, &((struct swept *)swept)->sweep);
}

static void draw(struct writer *out, void *data) {
    const struct swept *swept = data;
    if (swept->plot) {
        write_plot_svg(out, swept->plot);
    } else {
        struct outcome_map map = sweep_map(out->arena, &swept->sweep);
        write_map_svg(out, &map);
    }
}

static enum status run_sweep(struct invocation *invocation, option_lists lists) {
    struct arena *arena = invocation->arena;
    if (!is_compilable(*invocation->files.items))
        usage_error(invocation, "a list in --%s needs a script (FILE.dml) to compile",
                    lists.items->name);
    if (option_given(invocation, "budget"))
        usage_error(invocation, "--budget does not go with a list; give --heap");
    struct swept swept = {0};
    struct sweep *sweep = &swept.sweep;
    uint32_t count = count_combinations(invocation, lists, MOST_POINTS), stride = count;
    VEC_EACH (list, lists) {
        stride /= list->values.count;
        VEC_PUSH(arena, sweep->axes,
                 (struct sweep_axis){kind_of(list), list->argument, list->values, stride});
    }
    const struct sweep_axis *drawn =
        wants_image(invocation) ? axis_to_draw(invocation, sweep) : NULL;
    VEC_EACH (axis, sweep->axes)
        if (axis->argument && invocation->redactor)
            axis->argument = arena_format(arena, "argument%td", axis - sweep->axes.items + 1);
    compile_points(invocation, lists, count, sweep);
    note_idle_lists(invocation, sweep);
    swept.plot = drawn ? sweep_plot(arena, sweep, drawn) : NULL;
    if (drawn && !swept.plot)
        cli_note(invocation, "note: no two values of %s have a time, so this is the map",
                 axis_name(drawn));
    cli_answer(invocation, &(struct answer){&swept, sweep->name, .document = describe_swept,
                                            .json = put_swept, .write[FORMAT_SVG] = draw});
    return STATUS_OK;
}

/* One plan. */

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

static void describe(struct document *document, void *report) {
    view_memory(document, report);
}

static void put(struct json *json, void *report) {
    json_memory(json, report);
}

static void plot(struct writer *out, void *report) {
    write_chart_svg(out, memory_chart(out->arena, ((struct memory_report *)report)->model));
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
    if (wants_image(invocation) && !memory_chart(arena, section->model))
        refuse_at(&dump->diagnostics, section->line,
                  "nothing to plot: no matrix of known size lives on the driver");
    cli_answer(invocation,
               &(struct answer){&report, arena_format(arena, "Memory of %s", dump->name),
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
