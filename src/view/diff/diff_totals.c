/* What is said of a diff as a whole: its figures, and the notes beside them. */
#include "view/diff/diff_view.h"
#include "view/memory/memory_view.h"
#include "view/plan/describe.h"

const char *describe_from_to(struct arena *arena, struct quantity before, struct quantity after) {
    if (text_equal(before.text, after.text))
        return arena_copy_text(arena, after.text);
    char *unit = strrchr(before.text, ' ');
    if (unit && is_digit(*before.text) && is_digit(*after.text) && text_ends_with(after.text, unit))
        *unit = '\0';
    return arena_format(arena, "%s → %s", before.text, after.text);
}

const char *costs_from_to(struct arena *arena, double before, double after) {
    struct quantity was = describe_cost(before), is = describe_cost(after),
                    factor = describe_factor(before, after);
    const char *text = describe_from_to(arena, was, is);
    return *factor.text && !text_equal(was.text, is.text)
               ? arena_format(arena, "%s (%s)", text, factor.text)
               : text;
}

struct figures figures_of(struct model *model) {
    return (struct figures){plan_work(model)->cost, plan_memory(model)->peak.bytes,
                            plan_heaps(model)->to_run.megabytes};
}

void json_put_figures(struct json *json, struct figures figures) {
    json_put_cost(json, "core_seconds", figures.work);
    json_put_amount(json, "peak_bytes", round(figures.peak_bytes));
    json_put_amount(json, "heap_to_run_mb", figures.heap_mb);
}

static struct quantity describe_heap(struct model *model) {
    const struct heap_advice *heap = &plan_heaps(model)->to_run;
    if (heap->is_too_large)
        return (struct quantity){"beyond any machine"};
    return heap->megabytes < 0 ? (struct quantity){"unknown"}
                               : describe_heap_setting(heap->megabytes);
}

struct figure_words describe_figures(struct arena *arena, const struct plan_diff *diff) {
    struct model *old = diff->old.judged, *new = diff->new.judged;
    const struct memory_peak *was = &plan_memory(old)->peak, *is = &plan_memory(new)->peak;
    return (struct figure_words){
        costs_from_to(arena, plan_work(old)->cost, plan_work(new)->cost),
        describe_from_to(arena, describe_need(peak_need(was)), describe_need(peak_need(is))),
        describe_from_to(arena, describe_heap(old), describe_heap(new))};
}

const char *figures_line(struct arena *arena, struct figure_words words) {
    return arena_format(arena, "Work %s, peak memory %s, heap to run %s", words.work, words.peak,
                        words.heap);
}

const char *describe_hidden_work(struct arena *arena, const struct plan_diff *diff) {
    if (diff->hiding_call == NO_INDEX)
        return NULL;
    const struct operation *call = &diff->new.plan->ops.items[diff->hiding_call];
    return arena_format(arena, "the plan changed, and the work behind %s is not weighed",
                        op_has(call, OPCODE_CALLS_INDIRECTLY) ? op_info(call)->name
                                                              : "a recursive call");
}

const char *describe_budgets(struct arena *arena, const struct plan_diff *diff) {
    double old = plan_budget(diff->old.plan), new = plan_budget(diff->new.plan);
    if (old < 0 || new < 0 || old == new)
        return NULL;
    return arena_format(arena, "the memory budget went from %s MB to %s MB%s",
                        format_count(diff->old.plan->header.budget_mb.local).text,
                        format_count(diff->new.plan->header.budget_mb.local).text,
                        !diff->changes.count ? ""
                        : new < old          ? ", which can move operations to the cluster"
                                             : ", which can make operations local");
}

/* The budget at which an operation is local, or UNKNOWN. */
static double budget_for(struct model *model, uint32_t op) {
    if (plan_heap_steps(model)) {
        double budget = local_from_of(model, op);
        return isfinite(budget) ? budget : UNKNOWN;
    }
    struct reason reason = planned_reason(model, op);
    return reason.kind == REASON_OVER_BUDGET && !reason.need.at_least ? reason.need.bytes : UNKNOWN;
}

const char *describe_heap_advice(struct arena *arena, const struct plan_diff *diff) {
    double budget = 0;
    VEC_EACH (change, diff->changes) {
        if (change->verdict != VERDICT_WORSE || change->subject != SUBJECT_OPERATION ||
            !op_is_distributed(changed_op(&diff->new, change)))
            continue;
        double needed = budget_for(diff->new.model, change->new);
        if (needed < 0)
            return NULL;
        budget = fmax(budget, needed);
    }
    if (budget <= fmax(plan_budget(diff->new.plan), 0))
        return NULL;
    double heap_mb = heap_mb_for(budget);
    return arena_format(arena, "a heap of about %s MB would keep these operations local%s",
                        describe_number(heap_mb).text, suggest_heap(arena, heap_mb));
}
