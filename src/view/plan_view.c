/* Joins the folders that each show one side of a plan. */
#include "analysis/diff/diff.h"
#include "ir/plan_raw.h"
#include "ir/script_info.h"
#include "view/memory/memory_view.h"
#include "view/picture/plan_graph.h"
#include "view/plan/plan_views.h"
#include "view/script/script_view.h"

/* A log may hold reprinted blocks by the hundred thousand. */
static void forget_if_reprinted(struct model *model) {
    if (model->plan->is_recompiled)
        model_forget(model);
}

static void describe(struct document *document, const struct section *section,
                     const struct view_options *options) {
    if (plan_is_compiled(section->plan) && section->plan->script->machine.config)
        describe_settings(document, section->plan);
    describe_plan(document, section, options);
    forget_if_reprinted(section->model);
}

static void summary_json(struct json *json, struct arena *arena, const struct section *section) {
    plan_summary_json(json, section->model);
    if (plan_is_compiled(section->plan))
        json_put_script(json, section->model, false);
    json_memory_brief(json, section->model);
    if (!section->plan->is_recompiled) {
        json_put_plan_work(json, arena, section->model);
        json_put_forecast(json, section->model);
        json_put_assumptions(json, arena, section->model);
    }
    json_put_string(json, "fingerprint", plan_fingerprint(arena, section->plan));
    forget_if_reprinted(section->model);
}

static void full_json(struct json *json, struct arena *arena, const struct section *section) {
    (void)arena;
    plan_full_json(json, section->model);
    if (plan_is_compiled(section->plan))
        json_put_script(json, section->model, true);
    forget_if_reprinted(section->model);
}

static void raw(struct writer *out, const struct dump *dump, const struct section *section) {
    (void)dump;
    if (section->kind == SECTION_RUNTIME && plan_is_compiled(section->plan))
        write_raw_script(out, section->plan->script);
    else
        write_raw_plan(out, section->plan);
    write_kept_script(out, section->plan);
}

static struct graph *draw(struct arena *arena, const struct section *section,
                          const struct view_options *options) {
    bool wants_operations =
        options->view != VIEW_DEFAULT || options->focus || options->lists_operations;
    return can_draw_script(section->model) && !wants_operations
               ? script_graph(arena, section->model, options)
               : plan_graph(arena, section, options);
}

const struct section_view plan_view = {plan_headline, describe, summary_json, full_json, raw, draw};
