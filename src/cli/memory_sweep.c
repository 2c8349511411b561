#include "cli/memory_sweep.h"

#include "base/text.h"
#include "cli/script_options.h"
#include "view/script/sweep_view.h"

enum { MOST_POINTS = 400 };

struct shown {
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
    bool uses_cluster = false, lists_executors = false;
    VEC_EACH (point, sweep->points)
        uses_cluster |= point->distributed > 0;
    VEC_EACH (axis, sweep->axes)
        lists_executors |= is_about_executors(axis->kind);
    if (!sweep->script->reads.count && sweep_axis_of(sweep, SWEEP_SCALE))
        cli_note(invocation, "%s: note: it reads no file, so --scale changes nothing", sweep->name);
    if (lists_executors && !uses_cluster)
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

static void describe(struct document *document, void *shown) {
    describe_sweep(document, &((struct shown *)shown)->sweep);
}

static void put(struct json *json, void *shown) {
    json_put_sweep(json, &((struct shown *)shown)->sweep);
}

static void draw(struct writer *out, void *data) {
    const struct shown *shown = data;
    if (shown->plot) {
        write_plot_svg(out, shown->plot);
    } else {
        struct outcome_map map = sweep_map(out->arena, &shown->sweep);
        write_map_svg(out, &map);
    }
}

enum status run_sweep(struct invocation *invocation, option_lists lists) {
    struct arena *arena = invocation->arena;
    if (!is_compilable(*invocation->files.items))
        usage_error(invocation, "a list in --%s needs a script (FILE.dml) to compile",
                    lists.items->name);
    if (option_given(invocation, "budget"))
        usage_error(invocation, "--budget does not go with a list; give --heap");
    struct shown shown = {0};
    struct sweep *sweep = &shown.sweep;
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
    shown.plot = drawn ? sweep_plot(arena, sweep, drawn) : NULL;
    if (drawn && !shown.plot)
        cli_note(invocation, "note: no two values of %s have a time, so this is the map",
                 axis_name(drawn));
    cli_answer(invocation, &(struct answer){&shown, sweep->name, .document = describe, .json = put,
                                            .write[FORMAT_SVG] = draw});
    return STATUS_OK;
}
