/* The check of a plan in words. */
#include "analysis/diff/growth.h"
#include "view/diff/check_report.h"
#include "view/diff/diff_view.h"
#include "view/findings_view.h"
#include "view/memory/memory_view.h"

enum { WIDEST_STATEMENT = 70, WIDEST_SOURCE = 400 };

struct wording {
    struct arena *arena, *scratch;
    struct checked_file *file;
    const struct check_policy *policy;
};

/* The lines of a compiled script's plan are those of a text that nobody has seen. */
static void add_at(const struct wording *wording, const struct plan *plan, struct location source,
                   struct check_message message) {
    if (plan && plan_is_compiled(plan))
        message.line = 0;
    if (source.first) {
        const char *code = script_text(plan->script, source.file, source.first);
        message.source = (struct source_line){
            plan->script->files.items[source.file].path,
            describe_source_text(wording->scratch, plan, source, WIDEST_SOURCE), source.first,
            source.last, (uint32_t)characters_between(code, code + strlen(code))};
    }
    add_check_message(wording->arena, wording->file, message);
}

static void add_note(const struct wording *wording, const char *id, const char *text) {
    if (text)
        add_check_message(wording->arena, wording->file,
                          (struct check_message){CHECK_NOTE, id, .text = text});
}

/* What could not be seen, at `op` or NO_INDEX: an error, unless the user let it pass. */
static void tell_unknown(const struct wording *wording, struct model *model, uint32_t op,
                         enum criterion criterion, const char *what, const char *remedy) {
    const struct plan *plan = model->plan;
    struct arena *scratch = wording->scratch;
    if (wording->policy->allows_unknown) {
        add_note(wording, criterion_id(criterion),
                 arena_format(scratch, "%s: only the known part was judged", what));
        return;
    }
    struct location source = op == NO_INDEX ? (struct location){0} : source_of(model, op);
    uint32_t line = op == NO_INDEX || plan_is_compiled(plan) ? 0 : plan->ops.items[op].line;
    const char *path =
        source.first ? plan->script->files.items[source.file].path : wording->file->name;
    uint32_t shown = source.first ? source.first : line;
    const char *text = arena_format(
        scratch, "%s%s: %s, so --%s cannot be judged; %s--ignore unknown judges the known part",
        path, shown ? arena_format(scratch, ":%u", shown) : "", what, criterion_id(criterion),
        remedy);
    add_at(wording, plan, source,
           (struct check_message){CHECK_ERROR, "not-judged", line, .text = text});
}

static void fail_at(const struct wording *wording, struct model *model, uint32_t op, const char *id,
                    const char *text) {
    add_at(wording, model->plan, source_of(model, op),
           (struct check_message){CHECK_FAILURE, id, model->plan->ops.items[op].line,
                                  describe_op_location(wording->scratch, model, op), text});
}

static const char *change_message(struct arena *arena, const struct change_text *text) {
    static const char *const verbs[] = {
        [CHANGE_ADDED] = "new ", [CHANGE_REMOVED] = "removed ", [CHANGE_CHANGED] = ""};
    struct writer *out = writer_to_memory(arena);
    write_text(out, verbs[text->change->kind]);
    if (text->op && text->op->exec && !op_is_bookkeeping(text->op))
        write_format(out, "%s ", exec_name(text->op->exec));
    write_text(out, text_shorten(arena, text->title, WIDEST_STATEMENT));
    const char *shape = text->op ? describe_shape(arena, text->side->model, text->op) : "";
    if (*shape)
        write_format(out, ", %s", shape);
    VEC_EACH (detail, text->details)
        write_format(out, "; %s", *detail);
    return writer_text(out);
}

/* NULL if there are none. */
static const char *passed_changes(struct arena *arena, const struct check_policy *policy,
                                  const struct plan_diff *diff) {
    enum { BETTER, HARMLESS, IGNORED };
    static const char *const nouns[] = {"improvement", "harmless change", "ignored change"};
    uint32_t counts[COUNT_OF(nouns)] = {0};
    VEC_EACH (change, diff->changes) {
        counts[BETTER] += change->verdict == VERDICT_BETTER;
        counts[HARMLESS] += change->verdict == VERDICT_NEUTRAL && change->origin != ORIGIN_RESIZED;
        counts[IGNORED] += change->regression != regression_under(policy, change);
    }
    struct writer *out = writer_to_memory(arena);
    for (size_t at = 0; at < COUNT_OF(nouns); at++)
        if (counts[at])
            write_format(out, "%s%s", out->length ? ", " : "",
                         format_counted(counts[at], nouns[at]).text);
    return out->length ? arena_format(arena, "%s; see explain diff", writer_text(out)) : NULL;
}

static void tell_changes(const struct wording *wording, const struct plan_check *check) {
    struct arena *scratch = wording->scratch;
    const struct plan_diff *diff = check->diff;
    change_vec failed = check->failed_changes;
    change_texts texts = describe_changes(scratch, diff, failed, 0, failed.count);
    VEC_EACH (text, texts) {
        const char *id = regression_rules[regression_under(wording->policy, text->change)].id;
        double share =
            work_added(text->change->growth) / fmax(plan_work(diff->old.judged)->cost, 1e-9);
        add_at(wording, diff->new.plan, text->side->is_new ? text->source : (struct location){0},
               (struct check_message){CHECK_FAILURE, id, text->line, text->location,
                                      change_message(scratch, text), .weight = share});
    }
    if (diff->changes.count && !wording->file->figures.work) {
        wording->file->figures = describe_figures(wording->arena, diff);
        wording->file->before = figures_of(diff->old.judged);
        wording->file->after = figures_of(diff->new.judged);
        wording->file->is_better = diff->verdict == VERDICT_BETTER;
    }
    if (diff->hiding_call != NO_INDEX && check->rulings[CRITERION_BASELINE] != RULING_FAILED)
        tell_unknown(wording, diff->new.model, diff->hiding_call, CRITERION_BASELINE,
                     describe_hidden_work(scratch, diff), "--update accepts the change, and ");
    if (diff->changes.count && plan_as_compiled(diff->new.plan) &&
        !plan_as_compiled(diff->old.plan))
        add_note(wording, "baseline-knows-less",
                 "the baseline keeps nothing of its script, so fewer sizes were compared; "
                 "--update writes one that does");
    add_note(wording, "budget-differs", describe_budgets(scratch, diff));
    add_note(wording, "heap", failed.count ? describe_heap_advice(scratch, diff) : NULL);
    if (check->rulings[CRITERION_BASELINE] != RULING_NOT_JUDGED && !wording->policy->exact)
        add_note(wording, "plan-changed", passed_changes(scratch, wording->policy, diff));
}

static void tell_distributed(const struct wording *wording, struct model *model) {
    const struct plan *plan = model->plan;
    const char *noun = plan->is_hops ? "distributed hop" : "distributed instruction";
    const char *text = arena_format(wording->scratch, "%s%s, and the limit is %s",
                                    format_counted(count_plan(plan).distributed, noun).text,
                                    plan->is_recompiled ? " in a recompiled block" : "",
                                    format_count(wording->policy->max_distributed).text);
    uint32_t line = plan->is_recompiled ? plan->blocks.items[0].line : plan->header.program_line;
    const char *location =
        plan->is_recompiled ? describe_location(wording->scratch, model, 0) : NULL;
    add_at(wording, plan, (struct location){0},
           (struct check_message){CHECK_FAILURE, "max-distributed", line, location, text});
}

static void tell_memory(const struct wording *wording, struct model *model, bool fails) {
    const struct memory_peak *peak = &plan_memory(model)->peak;
    const char *text =
        arena_format(wording->scratch, "peak memory is %s%s, and the limit is %s",
                     describe_need(peak_need(peak)).text, fails ? "" : " with no upper bound",
                     format_bytes(wording->policy->max_memory).text);
    if (!fails)
        tell_unknown(wording, model, NO_INDEX, CRITERION_MEMORY, text,
                     "explain memory says what is unknown, and ");
    else if (peak->op == NO_INDEX)
        add_at(wording, model->plan, (struct location){0},
               (struct check_message){CHECK_FAILURE, "max-memory", .text = text});
    else
        fail_at(wording, model, peak->op, "max-memory", text);
}

static void tell_forbidden(const struct wording *wording, const struct limit_check *limits) {
    struct arena *scratch = wording->scratch;
    struct describer *describer = describer_create(scratch, limits->model->plan);
    VEC_EACH (use, limits->forbidden) {
        const struct operation *op = &limits->model->plan->ops.items[use->op];
        const char *statement =
            text_shorten(scratch, describe_statement(describer, use->op), WIDEST_STATEMENT);
        fail_at(wording, limits->model, use->op, "forbid",
                arena_format(scratch, "%s is forbidden: %s%s%s", use->name, exec_name(op->exec),
                             op->exec ? " " : "", statement));
    }
}

static void tell_limit(const struct wording *wording, enum criterion criterion,
                       const struct limit_check *limit) {
    bool fails = limit->ruling == RULING_FAILED;
    if (!fails && !limit->is_partial)
        return;
    if (criterion == CRITERION_MEMORY)
        tell_memory(wording, limit->model, fails);
    else if (!fails)
        tell_unknown(wording, limit->model, limit->hiding_call, criterion,
                     "eval may run a function that is not in the plan", "");
    else if (criterion == CRITERION_DISTRIBUTED)
        tell_distributed(wording, limit->model);
    else
        tell_forbidden(wording, limit);
}

void describe_plan_check(struct arena *arena, struct checked_file *file,
                         const struct check_policy *policy, const struct plan_check *check) {
    struct wording wording = {arena, arena_child(arena), file, policy};
    if (check->diff)
        tell_changes(&wording, check);
    const struct plan *plan = check->pair.new.section->plan;
    if (plan_is_single_node(plan) && (check->diff || policy->max_distributed >= 0))
        add_note(&wording, "single-node", single_node_note(plan));
    if (has_failed_run(check->pair.new.dump))
        add_note(&wording, "run-failed", "the run failed, so only its plan was judged");
    for (enum criterion at = 0; at < CRITERION_COUNT; at++)
        tell_limit(&wording, at, &check->limits[at]);
    VEC_EACH (finding, check->failed_findings) {
        const char *text =
            arena_format(wording.scratch, "%s; %s", finding_message(wording.scratch, finding),
                         finding_advice(finding));
        add_at(
            &wording, model_plan(finding->model), finding->source,
            (struct check_message){CHECK_FAILURE, finding->rule->id, finding->line, .text = text});
    }
    VEC_EACH (finding, check->noted_findings)
        add_note(&wording, finding->rule->id,
                 arena_format(wording.scratch, "new warning %s: %s", finding->rule->id,
                              finding_message(wording.scratch, finding)));
    arena_destroy(wording.scratch);
}
