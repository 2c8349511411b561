#include "view/diff/check_text.h"

#include "analysis/facts.h"
#include "base/text.h"
#include "ir/counts.h"
#include "view/diff/change_text.h"
#include "view/findings_view.h"
#include "view/memory/memory_brief.h"

enum { WIDEST_STATEMENT = 70 };

struct wording {
    struct arena *arena, *scratch;
    struct checked_file *file;
    const struct check_policy *policy;
};

static void add_failure(const struct wording *wording, const char *id, uint32_t line,
                        const char *place, const char *text) {
    add_check_message(wording->arena, wording->file,
                      (struct check_message){CHECK_FAILURE, id, line, place, text});
}

static void add_note(const struct wording *wording, const char *id, const char *text) {
    if (text)
        add_check_message(wording->arena, wording->file,
                          (struct check_message){CHECK_NOTE, id, .text = text});
}

static const char *change_message(struct arena *arena, const struct plan_diff *diff,
                                  const struct change_text *text) {
    static const char *const verbs[] = {
        [CHANGE_ADDED] = "new ", [CHANGE_REMOVED] = "removed ", [CHANGE_CHANGED] = ""};
    struct writer *out = writer_to_memory(arena);
    write_text(out, verbs[text->change->kind]);
    if (text->op && text->op->exec && !op_is_bookkeeping(text->op))
        write_format(out, "%s ", exec_name(text->op->exec));
    write_text(out, text_shorten(arena, text->title, WIDEST_STATEMENT));
    const char *shape =
        text->op ? describe_shape(arena, side_of(diff, text->change)->plan, text->op) : "";
    if (*shape)
        write_format(out, ", %s", shape);
    VEC_EACH (detail, text->details)
        write_format(out, "; %s", *detail);
    return writer_text(out);
}

/* NULL if there are none. */
static const char *passed_changes(struct arena *arena, const struct plan_check *check) {
    const struct {
        uint32_t count;
        const char *noun;
    } parts[] = {{check->improved, "improvement"},
                 {check->neutral, "harmless change"},
                 {check->ignored, "ignored change"}};
    struct writer *out = writer_to_memory(arena);
    for (size_t at = 0; at < COUNT_OF(parts); at++)
        if (parts[at].count)
            write_format(out, "%s%s %s%s", out->length ? ", " : "",
                         format_count(parts[at].count).text, parts[at].noun,
                         plural(parts[at].count));
    return out->length ? arena_format(arena, "%s; see explain diff", writer_text(out)) : NULL;
}

static void tell_changes(const struct wording *wording, const struct plan_check *check) {
    struct arena *scratch = wording->scratch;
    const struct plan_diff *diff = check->diff;
    index_vec failed = check->failed_changes;
    const struct change_text *texts = describe_changes(scratch, diff, failed.items, failed.count);
    for (const struct change_text *text = texts; text < texts + failed.count; text++)
        add_failure(wording, regression_id(regression_under(wording->policy, text->change)),
                    text->line, text->place, change_message(scratch, diff, text));
    add_note(wording, "budget-differs", describe_budgets(scratch, diff));
    add_note(wording, "heap", failed.count ? describe_heap_advice(scratch, diff) : NULL);
    add_note(wording, "plan-changed", passed_changes(scratch, check));
}

static void tell_distributed(const struct wording *wording, const struct plan *plan) {
    uint32_t count = count_plan(plan).distributed;
    add_failure(wording, "max-distributed",
                plan->is_recompiled ? plan->blocks.items[0].line : plan->header.program_line,
                plan->is_recompiled ? describe_place(wording->scratch, plan, 0) : NULL,
                arena_format(wording->scratch, "%s distributed %s%s%s, and the limit is %s",
                             format_count(count).text, plan->is_hops ? "hop" : "instruction",
                             plural(count), plan->is_recompiled ? " in a recompiled block" : "",
                             format_count(wording->policy->max_distributed).text));
}

static void tell_memory(const struct wording *wording, const struct plan *plan, bool fails) {
    const struct memory_peak *peak = &plan_memory(plan)->peak;
    const char *text = arena_format(
        wording->scratch, "peak memory is %s%s %s", describe_need(peak_need(peak)).text,
        fails ? ", and the limit is" : ": only the known part was held against",
        format_bytes(wording->policy->max_memory).text);
    if (!fails)
        add_note(wording, "max-memory", text);
    else if (peak->op == NO_INDEX)
        add_failure(wording, "max-memory", 0, NULL, text);
    else
        add_failure(wording, "max-memory", plan->ops.items[peak->op].line,
                    describe_op_place(wording->scratch, plan, peak->op), text);
}

static void tell_forbidden(const struct wording *wording, const struct limit_check *limits) {
    struct arena *scratch = wording->scratch;
    struct describer *describer = describer_create(scratch, limits->plan);
    VEC_EACH (use, limits->forbidden) {
        const struct operation *op = &limits->plan->ops.items[use->op];
        const char *statement =
            text_shorten(scratch, describe_statement(describer, use->op), WIDEST_STATEMENT);
        add_failure(wording, "forbid", op->line, describe_place(scratch, limits->plan, op->block),
                    arena_format(scratch, "%s is forbidden: %s%s%s", use->name, exec_name(op->exec),
                                 op->exec ? " " : "", statement));
    }
}

void describe_plan_check(struct arena *arena, struct checked_file *file,
                         const struct check_policy *policy, const struct plan_check *check) {
    struct wording wording = {arena, arena_child(arena), file, policy};
    const struct limit_check *limits = &check->limits;
    if (check->diff)
        tell_changes(&wording, check);
    if (plan_is_single_node(limits->plan) && (check->diff || policy->max_distributed >= 0))
        add_note(&wording, "single-node", SINGLE_NODE_NOTE);
    if (check->may_be_cut)
        add_note(&wording, "open-end", "the plan lacks its closing empty line: it may be cut");
    if (check->ignored_failure)
        add_note(&wording, "run-failed", "the run failed, so only its plan was judged");
    if (limits->over_distributed)
        tell_distributed(&wording, limits->plan);
    if (limits->over_memory || limits->memory_is_partial)
        tell_memory(&wording, limits->plan, limits->over_memory);
    if (limits->forbidden.count)
        tell_forbidden(&wording, limits);
    VEC_EACH (finding, check->failed_findings)
        add_failure(&wording, finding->rule->id, finding->line, NULL,
                    arena_format(wording.scratch, "%s; %s",
                                 finding_message(wording.scratch, finding), finding->rule->advice));
    arena_destroy(wording.scratch);
}
