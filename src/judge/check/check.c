#include "judge/check/check.h"

#include "analysis/diff/canonical.h"

enum regression regression_under(const struct check_policy *policy, const struct change *change) {
    return policy->ignored_regressions & (1U << change->regression) ? REGRESSION_NONE
                                                                    : change->regression;
}

static enum ruling check_changes(struct arena *arena, const struct check_policy *policy,
                                 struct plan_check *check) {
    for (unsigned harmless = 0; harmless <= policy->exact; harmless++)
        VEC_EACH (change, check->diff->changes)
            if ((regression_under(policy, change) == REGRESSION_NONE) == harmless)
                VEC_PUSH(arena, check->failed_changes, *change);
    if (check->failed_changes.count)
        return RULING_FAILED;
    bool is_blind = check->diff->hiding_call != NO_INDEX && !policy->allows_unknown;
    return is_blind ? RULING_NOT_JUDGED : RULING_PASSED;
}

bool policy_asks(const struct check_policy *policy, enum criterion criterion) {
    const bool asks[CRITERION_COUNT] = {[CRITERION_BASELINE] = policy->compares,
                                        [CRITERION_DISTRIBUTED] = policy->max_distributed >= 0,
                                        [CRITERION_MEMORY] = policy->max_memory >= 0,
                                        [CRITERION_FORBID] = policy->forbidden.count > 0,
                                        [CRITERION_FINDINGS] = policy->fatal_findings != 0};
    return asks[criterion];
}

static uint32_t bit_of(const struct finding_rule *rule) {
    return 1U << rule_index(rule);
}

static bool says_unfinished(const struct finding_rule *rule) {
    return text_equal(rule->id, "run-unfinished");
}

static bool always_fails(const struct check_policy *policy, const struct finding_rule *rule) {
    return (rule->flags & RULE_FAILS_CHECK) && !(policy->ignored_findings & bit_of(rule));
}

finding_vec findings_to_check(struct arena *arena, const struct check_policy *policy,
                              const struct dump *dump) {
    uint32_t wanted = policy->compares ? ~policy->ignored_findings : policy->fatal_findings;
    for (size_t at = 0; at < finding_rule_count; at++)
        if ((says_unfinished(finding_rules[at]) && !policy->allows_unfinished_run) ||
            always_fails(policy, finding_rules[at]))
            wanted |= bit_of(finding_rules[at]);
    return find_findings(arena, dump, ~wanted);
}

static void check_findings(struct arena *arena, const struct check_policy *policy,
                           struct plan_pair pair, struct plan_check *check) {
    const bool *is_new = check->diff ? find_new_findings(arena, pair, check->diff) : NULL;
    VEC_EACH (finding, pair.new.findings) {
        bool fatal =
            (policy->fatal_findings & bit_of(finding->rule)) || always_fails(policy, finding->rule);
        if (!fatal && says_unfinished(finding->rule))
            refuse_at(&pair.new.dump->diagnostics, finding->line,
                      "the run did not finish, so it cannot be judged; check judges its plan with "
                      "--ignore run-unfinished");
        bool warns =
            is_new && is_new[VEC_INDEX(pair.new.findings, finding)] && rule_warns(finding->rule);
        /* Whether the plan is worse is for its work and memory to say. */
        bool worsens = warns && (!finding->model || check->failed_changes.count);
        if (fatal)
            check->rulings[CRITERION_FINDINGS] = RULING_FAILED;
        if (worsens)
            check->rulings[CRITERION_BASELINE] = RULING_FAILED;
        if (fatal || worsens)
            VEC_PUSH(arena, check->failed_findings, *finding);
        else if (warns && !finding->is_spoken_for)
            VEC_PUSH(arena, check->noted_findings, *finding);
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
    const struct plan *plan = model_plan(check->model);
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

/* By what the plan shows. */
static struct limit_check hold_against(struct arena *arena, const struct check_policy *policy,
                                       enum criterion limit, struct model *model) {
    struct limit_check check = {model, .hiding_call = NO_INDEX};
    bool breaks;
    if (limit == CRITERION_DISTRIBUTED) {
        breaks = count_plan(model->plan).distributed > policy->max_distributed;
    } else if (limit == CRITERION_MEMORY) {
        breaks = plan_memory(model)->peak.bytes > policy->max_memory;
    } else {
        VEC_EACH (name, policy->forbidden)
            find_forbidden(arena, &check, *name);
        breaks = check.forbidden.count > 0;
    }
    check.ruling = breaks ? RULING_FAILED : RULING_PASSED;
    return check;
}

/* A recompiled block is what really ran. A loop repeats it, so the first to break the limit will
 * do. NULL if none does. */
static struct model *block_that_breaks(struct arena *arena, const struct check_policy *policy,
                                       enum criterion limit, const struct dump *dump) {
    struct arena *scratch = arena_child(arena);
    VEC_EACH (section, dump->sections) {
        if (section->kind != SECTION_RECOMPILE)
            continue;
        if (section->truncated && !policy->allows_unfinished_run)
            refuse_incomplete(dump, section);
        refuse_partial(dump, section);
        if (hold_against(scratch, policy, limit, section->model).ruling == RULING_FAILED)
            return section->model;
        model_forget(section->model);
        arena_reset(scratch);
    }
    return NULL;
}

/* Holds a plan, and each block that its run recompiled, against a limit. */
static struct limit_check check_limit(struct arena *arena, const struct check_policy *policy,
                                      enum criterion limit, struct logged_plan logged) {
    struct model *model = logged.section->model;
    struct limit_check check = hold_against(arena, policy, limit, model);
    if (check.ruling == RULING_FAILED)
        return check;
    struct model *block = block_that_breaks(arena, policy, limit, logged.dump);
    if (block)
        return hold_against(arena, policy, limit, block);
    if (limit == CRITERION_MEMORY) {
        const struct memory_peak *peak = &plan_memory(model)->peak;
        check.is_partial = peak->certainty >= CERTAINTY_ASSUMED || !is_bounded(peak->range);
    } else {
        check.hiding_call = call_out_of_plan(model);
        check.is_partial = check.hiding_call != NO_INDEX;
    }
    if (check.is_partial && !policy->allows_unknown)
        check.ruling = RULING_NOT_JUDGED;
    return check;
}

static void refuse_unfit(const struct check_policy *policy, struct logged_plan logged) {
    refuse_failed_run(logged.dump, policy->allows_failed_run);
    refuse_incomplete(logged.dump, logged.section);
    refuse_partial(logged.dump, logged.section);
}

/* A plan that stops at the end of a line looks whole, unless a baseline goes on. */
static void refuse_open_end(struct logged_plan logged, const struct plan_check *check) {
    const struct plan *plan = logged.section->plan;
    for (enum criterion at = 0; at < CRITERION_COUNT; at++)
        if (check->rulings[at] == RULING_FAILED)
            return;
    if (!check->diff && !plan->closed && plan->header.cp_size == UNKNOWN)
        refuse_at(&logged.dump->diagnostics, logged.section->last_line,
                  "the plan lacks its closing empty line and may be cut, so it cannot be judged; "
                  "add that line if it is whole");
}

struct plan_check check_plan(struct arena *arena, const struct check_policy *policy,
                             struct plan_pair pair) {
    struct plan_check check = {pair};
    refuse_unfit(policy, pair.new);
    if (pair.old.section) {
        refuse_unfit(policy, pair.old);
        check.diff = compare_logged_plans(arena, pair.old, pair.new, policy->tolerances);
        check.rulings[CRITERION_BASELINE] = check_changes(arena, policy, &check);
    }
    for (enum criterion at = CRITERION_DISTRIBUTED; at <= CRITERION_FORBID; at++) {
        if (policy_asks(policy, at))
            check.limits[at] = check_limit(arena, policy, at, pair.new);
        check.rulings[at] = check.limits[at].ruling;
    }
    check.rulings[CRITERION_FINDINGS] = RULING_PASSED;
    check_findings(arena, policy, pair, &check);
    refuse_open_end(pair.new, &check);
    return check;
}
