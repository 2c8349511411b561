#include "view/diff/growth_text.h"

#include "analysis/diff/growth.h"
#include "base/text.h"
#include "model/model.h"
#include "view/memory/memory_brief.h"
#include "view/plan/work_words.h"

/* A unit that both have is said once. */
static const char *from_to(struct arena *arena, struct quantity before, struct quantity after,
                           struct quantity factor) {
    if (text_equal(before.text, after.text))
        return arena_copy_text(arena, after.text);
    char *unit = strrchr(before.text, ' ');
    if (unit && is_digit(*before.text) && is_digit(*after.text) && text_ends_with(after.text, unit))
        *unit = '\0';
    return arena_format(arena, "%s → %s%s%s%s", before.text, after.text, *factor.text ? " (" : "",
                        factor.text, *factor.text ? ")" : "");
}

static const char *costs_from_to(struct arena *arena, double before, double after) {
    return from_to(arena, describe_cost(before), describe_cost(after),
                   describe_factor(before, after));
}

static const char *say_runs(struct arena *arena, const struct pile *pile) {
    if (pile->most == 1)
        return "once";
    const char *bound = pile->task.runs.guessed_loops ? "an assumed "
                        : pile->task.runs.assumed     ? "up to "
                                                      : "";
    return arena_format(arena, "%s%s times", bound, describe_times(pile->most).text);
}

static const char *say_density(struct arena *arena, const struct pile *old,
                               const struct pile *new) {
    struct extent was = largest_input(&old->task.load), is = largest_input(&new->task.load);
    if (is.bytes == was.bytes) {
        was = old->task.load.result;
        is = new->task.load.result;
    }
    return arena_format(arena, "a %s x %s matrix is %s dense, was %s", describe_times(is.rows).text,
                        describe_times(is.cols).text,
                        format_percent(is.nonzeros / fmax(1, is.rows * is.cols)).text,
                        format_percent(was.nonzeros / fmax(1, was.rows * was.cols)).text);
}

static const char *say_cause(struct arena *arena, const struct change *change) {
    const struct growth *growth = change->growth;
    const struct pile *old = growth->pair.sides[SIDE_OLD], *new = growth->pair.sides[SIDE_NEW];
    bool is_worse = change->verdict == VERDICT_WORSE;
    if (growth->regression == REGRESSION_PARFOR)
        return arena_format(arena, "%s workers %s share it", describe_times(growth->workers).text,
                            is_worse ? "no longer" : "now");
    if (growth->regression == REGRESSION_TRIPS)
        return arena_format(arena, "%s trips, was %s",
                            describe_times(is_worse ? growth->trips : growth->trips_before).text,
                            describe_times(is_worse ? growth->trips_before : growth->trips).text);
    if (!old || !new) {
        const struct pile *only = new ? new : old;
        return arena_format(arena, "%s %s, %s%s", new ? "runs" : "ran", say_runs(arena, only),
                            only->most == 1 ? "" : "each ", describe_work(arena, &only->once));
    }
    if (growth->regression == REGRESSION_SPARSITY)
        return say_density(arena, old, new);
    if (growth->repeats)
        return arena_format(arena, "runs %s, was %s", say_runs(arena, new), say_runs(arena, old));
    return arena_format(arena, "%s%s, was %s", new->most == 1 ? "" : "each run ",
                        describe_work(arena, &new->once), describe_work(arena, &old->once));
}

string_vec describe_growth(struct arena *arena, const struct plan_diff *diff,
                           const struct change *change) {
    const struct growth *growth = change->growth;
    bool is_worse = change->verdict == VERDICT_WORSE;
    const struct pile *heaviest = growth->pair.sides[is_worse ? SIDE_NEW : SIDE_OLD];
    const struct plan *plan = is_worse ? diff->new.model->plan : diff->old.model->plan;
    const char *cause = say_cause(arena, change), *amount;
    bool is_elsewhere = growth->subject == SUBJECT_OPERATION && heaviest->task.op != growth->blamed;
    if (is_elsewhere && growth->regression != REGRESSION_SPARSITY)
        cause = arena_format(
            arena, "%s in %s %s", op_script_name(plan, &plan->ops.items[heaviest->task.op]),
            describe_function(plan, function_of_op(plan, heaviest->task.op)), cause);
    if (growth->before <= 0)
        amount = arena_format(arena, "%s %s of work", is_worse ? "adds" : "saves",
                              describe_cost(growth->after).text);
    else
        amount = arena_format(arena, "%s %s",
                              growth->regression == REGRESSION_PARFOR ? "work in sequence" : "work",
                              is_worse ? costs_from_to(arena, growth->before, growth->after)
                                       : costs_from_to(arena, growth->after, growth->before));
    string_vec words = {0};
    VEC_PUSH(arena, words, cause);
    VEC_PUSH(arena, words, amount);
    return words;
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
    struct model *old = diff->old.judged;
    struct model *new = diff->new.judged;
    const struct memory_peak *was = &plan_memory(old)->peak, *is = &plan_memory(new)->peak;
    const struct quantity none = {""};
    return (struct figure_words){
        costs_from_to(arena, plan_work(old)->cost, plan_work(new)->cost),
        from_to(arena, describe_need(peak_need(was)), describe_need(peak_need(is)), none),
        from_to(arena, describe_heap(old), describe_heap(new), none)};
}

const char *figures_line(struct arena *arena, struct figure_words words) {
    return arena_format(arena, "Work %s, peak memory %s, heap to run %s", words.work, words.peak,
                        words.heap);
}

const char *describe_hidden_work(struct arena *arena, const struct plan_diff *diff) {
    if (diff->hiding_call == NO_INDEX)
        return NULL;
    const struct operation *call = &diff->new.model->plan->ops.items[diff->hiding_call];
    return arena_format(arena, "the plan changed, and the work behind %s is not weighed",
                        op_has(call, OPCODE_CALLS_INDIRECTLY) ? op_info(call)->name
                                                              : "a recursive call");
}
