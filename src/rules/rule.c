#include "rules/rule.h"
#include "systemds/names.h"

void report_finding(struct finding_context *context, uint32_t op, struct finding finding) {
    finding.rule = context->rule;
    finding.op = op;
    finding.is_measured = run_record(context->run) != NULL;
    if (op != NO_INDEX) {
        finding.model = context->model;
        finding.line = context->model->plan->ops.items[op].line;
    }
    VEC_PUSH(context->arena, *context->findings, finding);
}

void report_in_group(struct finding_context *context, uint32_t op, uint32_t *leader,
                     struct finding finding) {
    finding.is_spoken_for = *leader != NO_INDEX;
    if (finding.is_spoken_for) {
        context->findings->items[*leader].others++;
        context->findings->items[*leader].weight += finding.weight;
    } else {
        *leader = context->findings->count;
    }
    report_finding(context, op, finding);
}

double weight_of_runs(const struct finding_context *context, uint32_t op, double bytes) {
    return (fmax(bytes, 0) + 1) * runs_of(context->model, op).count;
}

const struct block_times *block_times_in(struct finding_context *context) {
    if (!context->blocks)
        context->blocks = block_times_of(context->arena, context->run, context->hitters);
    return context->blocks;
}

struct repetition repetition_of(struct finding_context *context, uint32_t op) {
    struct model *model = context->model;
    if (measured_runs(model, op) >= 0)
        return (struct repetition){measured_runs(model, op), true, false};
    struct runs planned = runs_of(model, op);
    if ((planned.assumed || context->run->error) && block_times_in(context)->runs)
        return (struct repetition){context->blocks->runs[model->plan->ops.items[op].block], true,
                                   false};
    return (struct repetition){planned.count, !planned.assumed && !planned.guessed_loops,
                               planned.guessed_loops};
}

uint32_t figure_line(const struct run *run, enum figure figure) {
    return run->statistics ? statistics_figure_line(run_statistics(run), figure)
                           : run_record(run)->line;
}

bool computes_on_spark(struct model *model, uint32_t op) {
    return model->plan->ops.items[op].exec == EXEC_SPARK &&
           op_class_of(&model->plan->ops.items[op]) != OP_WRITE && shown_on_spark(model, op);
}

double known_figure(const struct run *run, enum figure figure) {
    return fmax(0, run_figure(run, figure));
}

bool ran_without_spark(const struct finding_context *context) {
    return run_figure(context->run, FIGURE_SPARK_EXECUTED) == 0;
}

bool has_unknown_size(const struct plan *plan, const struct operation *op) {
    return op->shape && (op_shape(plan, op)->rows < 0 || op_shape(plan, op)->cols < 0);
}

bool declares_unknown_size(const struct plan *plan, uint32_t first, uint32_t end) {
    for (const struct operation *op = plan->ops.items + first; first < end; first++, op++)
        if (op_class_of(op) == OP_DECLARE && has_unknown_size(plan, op))
            return true;
    return false;
}

bool is_looped(struct model *model, uint32_t op, enum op_class op_class) {
    const struct plan *plan = model->plan;
    return op_class_of(&plan->ops.items[op]) == op_class &&
           !plan->functions.items[function_of_op(plan, op)].unoptimized && loops_around(model, op);
}

bool is_users(struct model *model, uint32_t op) {
    const struct plan *plan = model->plan;
    symbol key = plan->functions.items[function_of_op(plan, op)].key;
    return !key_is_builtin(plan_text(plan, key)) && !builtin_around(model, op);
}

const char *how_often(struct arena *arena, double count) {
    return count < 0 ? "each time"
                     : arena_format(arena, "about %s times",
                                    format_count((int64_t)fmin(count, 1e18)).text);
}
