#include "view/diff/check_rules.h"

#include "analysis/diff/new_findings.h"
#include "analysis/diff/noise.h"
#include "base/map.h"
#include "base/text.h"
#include "ir/counts.h"
#include "view/diff/change_text.h"
#include "view/findings_view.h"
#include "view/memory/memory_brief.h"

static const char *const harm_ids[] = {[HARM_MOVED] = "moved-to-distributed",
                                       [HARM_IN_LOOP] = "distributed-in-loop",
                                       [HARM_MORE] = "more-distributed",
                                       [HARM_MEMORY] = "peak-memory"};

enum { WIDEST_STATEMENT = 70 };

enum harm harm_named(const char *id) {
    for (unsigned harm = HARM_NONE + 1; harm < COUNT_OF(harm_ids); harm++)
        if (text_equal(id, harm_ids[harm]))
            return harm;
    return HARM_NONE;
}

static void add_remark(struct arena *arena, struct checked_file *file, struct remark remark) {
    remark.message = arena_copy_text(arena, remark.message);
    if (remark.place)
        remark.place = arena_copy_text(arena, remark.place);
    VEC_PUSH(arena, file->remarks, remark);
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

/* HARM_NONE stands for the changes that only --exact minds. */
static enum harm harm_under(const struct check_policy *policy, const struct change *change) {
    return policy->ignored_harms & (1U << change->harm) ? HARM_NONE : change->harm;
}

static void note_passed_changes(struct arena *arena, struct checked_file *file,
                                const struct check_policy *policy, const struct plan_diff *diff) {
    uint32_t better = 0, harmless = 0, ignored = 0;
    VEC_EACH (change, diff->changes) {
        better += change->verdict == VERDICT_BETTER;
        harmless += change->verdict == VERDICT_NEUTRAL;
        ignored += change->harm != harm_under(policy, change);
    }
    const struct {
        uint32_t count;
        const char *noun;
    } parts[] = {
        {better, "improvement"}, {harmless, "harmless change"}, {ignored, "ignored change"}};
    struct writer *out = writer_to_memory(arena);
    for (size_t at = 0; at < COUNT_OF(parts); at++)
        if (parts[at].count)
            write_format(out, "%s%s %s%s", out->length ? ", " : "",
                         format_count(parts[at].count).text, parts[at].noun,
                         plural(parts[at].count));
    if (!out->length)
        return;
    write_text(out, "; see explain diff");
    add_remark(arena, file, (struct remark){.rule = "plan-changed", .message = writer_text(out)});
}

void check_changes(struct arena *arena, struct checked_file *file,
                   const struct check_policy *policy, const struct plan_diff *diff) {
    static const enum harm order[] = {HARM_IN_LOOP, HARM_MOVED, HARM_MORE, HARM_MEMORY, HARM_NONE};
    struct arena *scratch = arena_child(arena);
    index_vec failing = {0};
    for (size_t which = 0; which < COUNT_OF(order) - !policy->exact; which++)
        for (uint32_t at = 0; at < diff->changes.count; at++)
            if (harm_under(policy, &diff->changes.items[at]) == order[which])
                VEC_PUSH(scratch, failing, at);
    const struct change_text *texts = describe_changes(scratch, diff, failing.items, failing.count);
    for (const struct change_text *text = texts; text < texts + failing.count; text++) {
        enum harm harm = harm_under(policy, text->change);
        add_remark(arena, file,
                   (struct remark){true, harm ? harm_ids[harm] : "plan-changed", text->line,
                                   text->place, change_message(scratch, diff, text)});
    }
    const char *budgets = describe_budgets(scratch, diff);
    const char *remedy = failing.count ? describe_remedy(scratch, diff) : NULL;
    if (budgets)
        add_remark(arena, file, (struct remark){.rule = "budget-differs", .message = budgets});
    if (remedy)
        add_remark(arena, file, (struct remark){.rule = "heap", .message = remedy});
    if (!policy->exact)
        note_passed_changes(arena, file, policy, diff);
    arena_destroy(scratch);
}

static void check_distributed(struct arena *arena, struct checked_file *file, int64_t limit,
                              const struct plan *plan) {
    struct counts counts = count_plan(plan);
    if (counts.distributed <= limit)
        return;
    const char *message =
        arena_format(arena, "%s distributed %s%s, and the limit is %s",
                     format_count(counts.distributed).text, plan->is_hops ? "hop" : "instruction",
                     plural(counts.distributed), format_count(limit).text);
    add_remark(arena, file,
               (struct remark){true, "max-distributed", plan->header.program_line, NULL, message});
}

static void check_memory(struct arena *arena, struct arena *scratch, struct checked_file *file,
                         double limit, const struct plan *plan) {
    struct memory_peak peak =
        driver_memory_of(scratch, plan, call_graph_of(scratch, plan), MEMORY_BRIEF)->peak;
    struct quantity figure = describe_need((struct need){peak.bytes, peak.at_least});
    struct remark remark = {peak.bytes > limit, .rule = "max-memory"};
    if (remark.fails && peak.op != NO_INDEX) {
        remark.line = plan->ops.items[peak.op].line;
        remark.place = describe_op_place(scratch, plan, peak.op);
    }
    remark.message =
        arena_format(scratch, "peak memory is %s%s %s", figure.text,
                     remark.fails ? ", and the limit is" : ": only the known part was held against",
                     format_bytes(limit).text);
    if (remark.fails || peak.at_least)
        add_remark(arena, file, remark);
}

/* As the dump, the script or the statistics spell it; "sp_" asks for Spark. */
static bool op_is_named(struct arena *scratch, const struct plan *plan, const struct operation *op,
                        const char *name) {
    if (text_starts_with(name, "sp_"))
        return op->exec == EXEC_SPARK && op_is_named(scratch, plan, op, name + strlen("sp_"));
    return text_equal(canonical_opcode(scratch, plan_text(plan, op->opcode)),
                      canonical_opcode(scratch, name)) ||
           (op->info != UNKNOWN_OPCODE && text_equal(op_info(op)->name, name)) ||
           text_equal(describe_operator(plan, op), name);
}

static bool has_step(const struct plan *plan, const struct operation *op, const char *name) {
    if (op_class_of(op) == OP_JOB)
        EACH_OPERAND (operand, plan, op)
            if (operand->role == ROLE_STEP && text_equal(plan_text(plan, operand->name), name))
                return true;
    return false;
}

static void check_forbidden(struct arena *arena, struct arena *scratch, struct checked_file *file,
                            const char *name, const struct plan *plan) {
    struct describer *describer = describer_create(scratch, plan);
    struct map matches = {.arena = scratch}; /* by operator, since few differ */
    for (uint32_t at = 0; at < plan->ops.count; at++) {
        const struct operation *op = &plan->ops.items[at];
        uint64_t kind = map_pair(op->opcode, (uint32_t)op->info << 8 | op->exec);
        if (map_get(&matches, kind) == NO_INDEX)
            map_put(&matches, kind, op_is_named(scratch, plan, op, name));
        if (!(map_get(&matches, kind) || has_step(plan, op, name)) ||
            plan->functions.items[plan->blocks.items[op->block].function].unoptimized)
            continue;
        const char *statement =
            text_shorten(scratch, describe_statement(describer, at), WIDEST_STATEMENT);
        add_remark(
            arena, file,
            (struct remark){true, "forbid", op->line, describe_place(scratch, plan, op->block),
                            arena_format(scratch, "%s is forbidden: %s%s%s", name,
                                         exec_name(op->exec), op->exec ? " " : "", statement)});
    }
}

void check_limits(struct arena *arena, struct checked_file *file, const struct check_policy *policy,
                  const struct plan *plan) {
    struct arena *scratch = arena_child(arena);
    if (policy->max_distributed >= 0)
        check_distributed(arena, file, policy->max_distributed, plan);
    if (policy->max_memory >= 0)
        check_memory(arena, scratch, file, policy->max_memory, plan);
    VEC_EACH (name, policy->forbidden)
        check_forbidden(arena, scratch, file, *name, plan);
    arena_destroy(scratch);
}

void check_findings(struct arena *arena, struct checked_file *file,
                    const struct check_policy *policy, struct checked_plan new,
                    const struct checked_plan *old, const struct plan_diff *diff) {
    if (!diff && !policy->fatal_findings)
        return;
    struct arena *scratch = arena_child(arena);
    finding_vec findings = find_findings(scratch, new.dump, policy->ignored_findings);
    const bool *is_new = diff ? find_new_findings(scratch, findings, old->dump, old->section, diff)
                              : NEW_ARRAY(scratch, bool, findings.count);
    for (uint32_t at = 0; at < findings.count; at++) {
        const struct finding *finding = &findings.items[at];
        bool fatal = policy->fatal_findings & (1U << (finding->rule - finding_rules));
        if ((finding->plan && finding->plan != new.section->plan) ||
            !(fatal || (is_new[at] && finding->rule->severity == SEVERITY_WARNING)))
            continue;
        add_remark(
            arena, file,
            (struct remark){true, finding->rule->id, finding->line, NULL,
                            arena_format(scratch, "%s; %s", finding_message(scratch, finding),
                                         finding->rule->advice)});
    }
    arena_destroy(scratch);
}
