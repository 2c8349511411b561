#include "rules/rule.h"

/* Told for a block's own operations: those of a while loop repeat, those of a for loop do not. */
static bool repeats(struct model *model, uint32_t op) {
    return loops_around(model, op) > block_counts(op_block(model->plan, op_in(model->plan, op)));
}

/* An action waits for a job; all else is lazy. */
static bool is_action(struct model *model, uint32_t op) {
    const struct execution *execution = largest_execution(model, op);
    const struct operand *output = op_operand(model->plan, op_in(model->plan, op), ROLE_OUTPUT);
    return output->data_type == DATA_SCALAR || (execution && execution->collects);
}

static struct reason reason_for(const struct finding_context *context, uint32_t op) {
    if (!context->has_less_heap)
        return reason_of(context->model, op);
    struct spark_cause cause = cause_of(context->model, op);
    return reason_at(&cause, fmin(cause.local_from - 1, plan_budget(context->plan)));
}

/* A dump's block with unknown sizes is planned anew. Of a script, the model tells what then. */
static bool is_sure(struct model *model, uint32_t op, struct reason reason,
                    bool has_unknown_sizes) {
    const struct plan *plan = model->plan;
    if (reason.kind == REASON_NEVER_SIZED)
        return true;
    if (plan_is_compiled(plan) && !has_sure_place(model, op))
        return false;
    if (has_unknown_sizes)
        return plan_is_compiled(plan) && reason.kind == REASON_OVER_BUDGET &&
               reason.need.certainty <= CERTAINTY_INFERRED;
    return !reason.becomes_local &&
           (op_operand(plan, op_in(plan, op), ROLE_OUTPUT)->data_type != DATA_SCALAR ||
            reason.kind != REASON_UNKNOWN_SIZE);
}

static void find(struct finding_context *context) {
    struct model *model = context->model;
    const struct block *block = NULL;
    bool has_unknown_sizes = false;
    VEC_EACH (at, context->compute) {
        const struct operation *op = op_in(model->plan, *at);
        if (block != op_block(model->plan, op)) {
            block = op_block(model->plan, op);
            has_unknown_sizes = declares_unknown_size(model->plan, block->first_op, block->end_op);
        }
        const struct operand *output = op_operand(model->plan, op, ROLE_OUTPUT);
        if (!repeats(model, *at) || !output ||
            !name_is_generated(plan_text(model->plan, output->name)) ||
            !is_sure(model, *at, reason_for(context, *at), has_unknown_sizes))
            continue;
        struct finding finding = spark_finding(context, *at);
        finding.weight = weight_of_runs(context, *at, bytes_of(model, *at));
        if (reason_of(model, *at).kind == REASON_NEVER_SIZED) {
            finding.saving = share_of_spark(context, *at);
            finding.advice = "Keep the shapes in the loop fixed, or run with -exec singlenode.";
        }
        /* The plan's work is that of its own heap, and tells nothing of what another puts at stake.
         */
        if (context->has_less_heap)
            finding =
                (struct finding){.weight = finding.weight, .gone_from = local_from_of(model, *at)};
        finding.group = 1 + op->block;
        uint32_t loops = loops_around(model, *at);
        report_finding(context, *at, finding, "%s, %u loop%s deep",
                       is_action(model, *at) ? "is a Spark job" : "on Spark", loops, plural(loops));
    }
}

static const char *say_heap(struct arena *arena, const struct finding *finding) {
    double heap = heap_mb_for(finding->gone_from);
    bool names_heap =
        finding->gone_from > 0 && heap <= LARGEST_HEAP_MB && plan_is_compiled(finding->model->plan);
    return names_heap ? arena_format(arena, "; local with -Xmx%s", describe_heap_setting(heap).text)
                      : "";
}

const struct finding_rule spark_in_loop_rule = {
    "spark-in-loop",
    "the cluster works in every iteration",
    "Raise the heap or shrink its inputs; this is expected for huge inputs.",
    find,
    RULE_ABOUT_SPARK,
    say_heap};
