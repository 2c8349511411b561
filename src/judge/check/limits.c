#include "judge/check/limits.h"

#include "analysis/diff/hidden_work.h"
#include "analysis/diff/noise.h"
#include "base/map.h"
#include "base/text.h"
#include "ir/counts.h"
#include "judge/check/refusals.h"
#include "model/model.h"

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

static bool has_unbounded_peak(struct model *model) {
    const struct memory_peak *peak = &plan_memory(model)->peak;
    return peak->certainty >= CERTAINTY_ASSUMED || !is_bounded(peak->range);
}

struct limit_check check_limit(struct arena *arena, const struct check_policy *policy,
                               enum criterion limit, struct logged_plan logged) {
    struct model *model = logged.section->model;
    struct limit_check check = hold_against(arena, policy, limit, model);
    if (check.ruling == RULING_FAILED)
        return check;
    struct model *block = block_that_breaks(arena, policy, limit, logged.dump);
    if (block)
        return hold_against(arena, policy, limit, block);
    if (limit != CRITERION_MEMORY)
        check.hiding_call = call_out_of_plan(model);
    check.is_partial =
        limit == CRITERION_MEMORY ? has_unbounded_peak(model) : check.hiding_call != NO_INDEX;
    if (check.is_partial && !policy->allows_unknown)
        check.ruling = RULING_NOT_JUDGED;
    return check;
}
