#include "analysis/check/check.h"

#include "analysis/check/refusals.h"
#include "analysis/diff/new_findings.h"
#include "analysis/diff/noise.h"
#include "analysis/facts.h"
#include "base/map.h"
#include "base/text.h"
#include "ir/counts.h"

enum regression regression_under(const struct check_policy *policy, const struct change *change) {
    return policy->ignored_regressions & (1U << change->regression) ? REGRESSION_NONE
                                                                    : change->regression;
}

static void check_changes(struct arena *arena, const struct check_policy *policy,
                          struct plan_check *check) {
    const struct plan_diff *diff = check->diff;
    for (unsigned harmless = 0; harmless <= policy->exact; harmless++)
        for (uint32_t at = 0; at < diff->changes.count; at++)
            if ((regression_under(policy, &diff->changes.items[at]) == REGRESSION_NONE) == harmless)
                VEC_PUSH(arena, check->failed_changes, at);
    if (policy->exact)
        return;
    VEC_EACH (change, diff->changes) {
        check->improved += change->verdict == VERDICT_BETTER;
        check->neutral += change->verdict == VERDICT_NEUTRAL && change->origin != ORIGIN_RESIZED;
        check->ignored += change->regression != regression_under(policy, change);
    }
}

/* As the dump or the statistics spell it. */
static bool has_opcode(struct arena *arena, const struct plan *plan, const struct operation *op,
                       const char *name) {
    return text_equal(canonical_opcode(arena, plan_text(plan, op->opcode)),
                      canonical_opcode(arena, name)) ||
           (op->info != UNKNOWN_OPCODE && text_equal(op_info(op)->name, name));
}

static bool has_step(const struct plan *plan, const struct operation *op, const char *name) {
    if (op_class_of(op) == OP_JOB)
        EACH_OPERAND (operand, plan, op)
            if (operand->role == ROLE_STEP && text_equal(plan_text(plan, operand->name), name))
                return true;
    return false;
}

static void find_forbidden(struct arena *arena, struct limit_check *check, const char *given) {
    const struct plan *plan = check->plan;
    bool only_spark = text_starts_with(given, "sp_");
    const char *name = given + (only_spark ? strlen("sp_") : 0);
    struct map matches = {.arena = arena}; /* by operator, since few differ */
    for (uint32_t at = 0; at < plan->ops.count; at++) {
        const struct operation *op = &plan->ops.items[at];
        if ((only_spark && op->exec != EXEC_SPARK) ||
            plan->functions.items[function_of_op(plan, at)].unoptimized)
            continue;
        uint64_t kind = map_pair(op->opcode, op->info);
        if (map_get(&matches, kind) == NO_INDEX)
            map_put(&matches, kind, has_opcode(arena, plan, op, name));
        if (map_get(&matches, kind) || text_equal(op_script_name(plan, op), name) ||
            has_step(plan, op, name))
            VEC_PUSH(arena, check->forbidden, (struct forbidden_use){given, at});
    }
}

static struct limit_check check_limits(struct arena *arena, const struct check_policy *policy,
                                       const struct plan *plan) {
    struct limit_check check = {plan};
    check.over_distributed =
        policy->max_distributed >= 0 && count_plan(plan).distributed > policy->max_distributed;
    if (policy->max_memory >= 0) {
        const struct memory_peak *peak = &plan_memory(plan)->peak;
        check.over_memory = peak->bytes > policy->max_memory;
        check.memory_is_partial = !check.over_memory && peak->certainty == CERTAINTY_UNKNOWN;
    }
    VEC_EACH (name, policy->forbidden)
        find_forbidden(arena, &check, *name);
    return check;
}

static bool breaks_limit(const struct limit_check *check) {
    return check->over_distributed || check->over_memory || check->forbidden.count;
}

/* A recompiled block is what really ran. A loop repeats it, so the first to break a limit will do.
 */
static struct limit_check check_run_limits(struct arena *arena, const struct check_policy *policy,
                                           struct logged_plan logged) {
    struct limit_check whole = check_limits(arena, policy, logged.section->plan);
    if (breaks_limit(&whole) ||
        (policy->max_distributed < 0 && policy->max_memory < 0 && !policy->forbidden.count))
        return whole;
    struct arena *scratch = arena_child(arena);
    VEC_EACH (section, logged.dump->sections) {
        if (section->kind != SECTION_RECOMPILE)
            continue;
        if (section->truncated && !policy->allows_unfinished_run)
            refuse_incomplete(logged.dump, section);
        refuse_partial(logged.dump, section);
        struct limit_check block = check_limits(scratch, policy, section->plan);
        if (breaks_limit(&block))
            return block;
        forget_facts(section->plan);
        arena_reset(scratch);
    }
    return whole;
}

static uint32_t bit_of(const struct finding_rule *rule) {
    return 1U << (rule - finding_rules);
}

static bool says_unfinished(const struct finding_rule *rule) {
    return text_equal(rule->id, "run-unfinished");
}

finding_vec findings_to_check(struct arena *arena, const struct check_policy *policy,
                              const struct dump *dump, bool has_baseline) {
    uint32_t wanted = has_baseline ? ~policy->ignored_findings : policy->fatal_findings;
    for (size_t at = 0; at < finding_rule_count; at++)
        if (says_unfinished(&finding_rules[at]) && !policy->allows_unfinished_run)
            wanted |= bit_of(&finding_rules[at]);
    return find_findings(arena, dump, ~wanted);
}

static void check_findings(struct arena *arena, const struct check_policy *policy,
                           struct plan_pair pair, finding_vec findings, struct plan_check *check) {
    const bool *is_new = check->diff ? find_new_findings(arena, findings, pair.old.dump,
                                                         pair.old.section, check->diff)
                                     : NEW_ARRAY(arena, bool, findings.count);
    for (uint32_t at = 0; at < findings.count; at++) {
        const struct finding *finding = &findings.items[at];
        bool fatal = policy->fatal_findings & bit_of(finding->rule);
        if (!fatal && says_unfinished(finding->rule))
            refuse_at(&pair.new.dump->diagnostics, finding->line,
                      "the run did not finish, so it cannot be judged; check judges its plan with "
                      "--ignore run-unfinished");
        bool warns = is_new[at] && finding->rule->severity == SEVERITY_WARNING;
        /* Whether the plan is worse is for its work and memory to say. */
        if (fatal || (warns && (!finding->plan || check->failed_changes.count)))
            VEC_PUSH(arena, check->failed_findings, *finding);
        else if (warns && !finding->is_spoken_for)
            VEC_PUSH(arena, check->noted_findings, *finding);
    }
}

static void refuse_unfit(const struct check_policy *policy, struct logged_plan logged) {
    refuse_failed_run(logged.dump, policy->allows_failed_run);
    refuse_incomplete(logged.dump, logged.section);
    refuse_partial(logged.dump, logged.section);
}

struct plan_check check_plan(struct arena *arena, const struct check_policy *policy,
                             struct plan_pair pair, finding_vec findings) {
    const struct plan *plan = pair.new.section->plan;
    struct plan_check check = {.ignored_failure =
                                   dump_first(pair.new.dump, SECTION_BIT(SECTION_ERROR))};
    refuse_unfit(policy, pair.new);
    if (pair.old.section) {
        refuse_unfit(policy, pair.old);
        check.diff = compare_logged_plans(arena, pair.old, pair.new, policy->tolerances);
        check_changes(arena, policy, &check);
    }
    check.may_be_cut = !check.diff && !plan->closed && plan->header.cp_size == UNKNOWN;
    check.limits = check_run_limits(arena, policy, pair.new);
    check_findings(arena, policy, pair, findings, &check);
    return check;
}
