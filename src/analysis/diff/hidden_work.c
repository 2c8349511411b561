/* Calls that the model does not follow, behind which work can grow unseen. */
#include "analysis/diff/steps.h"

/* The first call that can be reached and is not followed: eval(), paramserv() or a recursive one.
 */
static uint32_t unfollowed_call(struct model *model) {
    uint32_t first = NO_INDEX;
    for (uint32_t at = 0; at < model->plan->ops.count && first == NO_INDEX; at++)
        if (is_unfollowed_call(model, at))
            first = at;
    VEC_EACH (edge, plan_calls(model)->edges)
        if (first == NO_INDEX && edge->on_cycle && plan_calls(model)->nodes[edge->caller].reachable)
            first = edge->first_site;
    return first != NO_INDEX && plan_memory(model)->peak.unknown_calls ? first : NO_INDEX;
}

/* eval() finds lm() as m_lm, and takes "file.dml::f" for a sourced function. */
static bool defines(const struct plan *plan, const char *name) {
    name = strrchr(name, ':') ? strrchr(name, ':') + 1 : name;
    VEC_EACH (function, plan->functions) {
        const char *own = plan_text(plan, function->name);
        if (!function->undefined && (text_equal(own, name) || text_equal(builtin_name(own), name)))
            return true;
    }
    return false;
}

uint32_t call_out_of_plan(struct model *model) {
    const struct plan *plan = model->plan;
    for (uint32_t at = 0; at < plan->ops.count; at++) {
        const struct operation *op = &plan->ops.items[at];
        if (!op_has(op, OPCODE_CALLS_BY_NAME) || !is_unfollowed_call(model, at))
            continue;
        const struct operand *name = &plan->operands.items[op->first_operand];
        if (!op->operand_count || name->role != ROLE_LITERAL ||
            !defines(plan, plan_text(plan, name->name)))
            return at;
    }
    return NO_INDEX;
}

/* The first eval() of a script that runs an unoptimized copy. */
static uint32_t call_beside_copy(struct model *model) {
    const struct plan *plan = model->plan;
    bool runs_copy = false;
    for (uint32_t at = 0; at < plan->functions.count; at++)
        runs_copy |= plan->functions.items[at].unoptimized && !is_idle_copy(model, at);
    for (uint32_t at = 0; runs_copy && at < plan->ops.count; at++)
        if (op_has(&plan->ops.items[at], OPCODE_CALLS_BY_NAME) && callee_of(model, at) != NO_INDEX)
            return at;
    return NO_INDEX;
}

uint32_t find_hiding_call(const struct plan_diff *diff) {
    /* New names alone change no work, wherever it is done. */
    VEC_EACH (change, diff->changes)
        if (change->aspects != ASPECT_BIT(ASPECT_NAME))
            return unfollowed_call(diff->new.judged);
    if (!diff->copies_differ)
        return NO_INDEX;
    uint32_t call = unfollowed_call(diff->new.judged);
    return call != NO_INDEX ? call : call_beside_copy(diff->new.judged);
}
