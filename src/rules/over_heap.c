#include "rules/rule.h"

static bool ran_to_its_end(const struct run *run) {
    return run_record(run) ? run_record(run)->state != RUN_FAILED : run->statistics && !run->error;
}

/* Nothing tells how long the strings of a frame are. */
static bool is_known(struct model *model, uint32_t op) {
    const struct execution *run = largest_execution(model, op);
    for (uint32_t at = 0; run && at < run->argument_count; at++)
        if (run->arguments[at].value->flags & VALUE_TEXT &&
            value_certainty(run->arguments[at].value) > CERTAINTY_INFERRED)
            return false;
    return has_sure_shapes(model, op);
}

static void find(struct finding_context *context) {
    struct model *model = context->model;
    uint32_t op = find_out_of_memory(context->run);
    if (op == NO_INDEX && model && exceeds_heap(plan_memory(model)) &&
        !ran_to_its_end(context->run) &&
        (!plan_is_compiled(model->plan) || is_known(model, plan_memory(model)->sure_op)))
        op = plan_memory(model)->sure_op;
    if (op == NO_INDEX)
        return;
    double budget = plan_heaps(model)->to_run.megabytes * MEGABYTE * BUDGET_SHARE;
    report_finding(context, op, (struct finding){.gone_from = budget}, "%s",
                   describe_shortage(context->arena, model, op));
}

const char *describe_shortage(struct arena *arena, struct model *model, uint32_t op) {
    struct need held = held_at_once(model, op);
    struct heap_advice enough = plan_heaps(model)->to_run;
    double heap = plan_budget(model->plan) / BUDGET_SHARE;
    bool helps = enough.is_too_large || enough.megabytes * MEGABYTE > heap;
    if (held.at_least)
        return "is of unknown size; -explain recompile_runtime shows it";
    return arena_format(arena, "holds %s at once%s%s%s",
                        describe_bytes(held.bytes, held.certainty, false).text,
                        heap > 0 ? ", in a heap of " : "", heap > 0 ? format_bytes(heap).text : "",
                        helps ? (plan_is_python(model->plan) ? suggest_python_heap : suggest_heap)(
                                    arena, enough.is_too_large ? INFINITY : enough.megabytes)
                              : "");
}

const struct finding_rule over_heap_rule = {
    "over-heap", "the heap is too small to run in",
    "Raise the heap, or shrink this operation; see explain memory.", find, RULE_COMES_FIRST};
