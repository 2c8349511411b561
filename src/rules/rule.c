#include <float.h>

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
    if (op != NO_INDEX && !finding.source.first) {
        finding.source = source_of(context->model, op);
        finding.inside = builtin_around(context->model, op);
    }
    VEC_PUSH(context->arena, *context->findings, finding);
}

void report_through(struct finding_context *context, uint32_t call, uint32_t op,
                    struct finding finding) {
    struct model *model = context->model;
    if (call != NO_INDEX && builtin_around(model, op)) {
        const struct plan *plan = model->plan;
        symbol callee = plan->functions.items[op_callee(plan, &plan->ops.items[call])].key;
        finding.source = source_of(model, call);
        finding.inside = builtin_around(model, call) ? builtin_around(model, call)
                         : key_is_builtin(plan_text(plan, callee))
                             ? name_of_key(plan_text(plan, callee))
                             : NULL;
        /* The user's own function calls the built-in one. */
        if (!finding.inside)
            finding.source = (struct location){0};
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
    return (struct repetition){planned.count,
                               !planned.assumed && !planned.basis && !planned.guessed_loops,
                               planned.guessed_loops};
}

bool repeats_by_assumed_size(struct model *model, uint32_t op, double enough) {
    uint32_t loop = loop_of(model->plan, op);
    for (const struct loop_trips *own = loop == NO_INDEX ? NULL : trips_of(model, loop); own;
         own = own->next)
        if (own->trips >= enough && own->entries.basis == block_runs(model, loop + 1).basis)
            return false;
    VEC_EACH (assumption, *plan_assumptions(model))
        if (assumption->block == NO_INDEX && basis_has(model, runs_of(model, op).basis, assumption))
            return !plan_record(model->plan);
    return false;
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

static bool has_sure_shape(const struct value *value) {
    return value->kind == VALUE_SCALAR || value->kind == VALUE_LIST ||
           (is_exact(value->rows) && is_exact(value->cols));
}

bool has_sure_shapes(struct model *model, uint32_t op) {
    if (size_basis(model, op))
        return false;
    for (const struct execution *each = executions_of(model, op); each; each = each->next) {
        bool is_sure = has_sure_shape(each->result);
        for (uint32_t at = 0; at < each->argument_count; at++)
            is_sure &= has_sure_shape(each->arguments[at].value);
        if (!is_sure && each->runs.most > 0)
            return false;
    }
    return true;
}

bool has_sure_place(struct model *model, uint32_t op) {
    struct spark_cause cause = cause_of(model, op);
    return !cause.is_undecided && has_sure_shapes(model, op) &&
           (cause.followed == NO_INDEX || has_sure_shapes(model, cause.followed));
}

struct finding spark_finding(struct finding_context *context, uint32_t op) {
    struct model *model = context->model;
    double heap = local_heap_mb_of(model, op);
    bool may_move = plan_is_compiled(model->plan) && heap > 0 && heap <= LARGEST_HEAP_MB;
    return (struct finding){
        .saving = may_move ? share_of_run(context, op, cost_of_spark(context, op)) : 0,
        /* A lazy operation takes no time of its own in a record. */
        .at_stake = fmax(share_of_work(model, plan_work(model)->of_op[op]), DBL_MIN),
        .gone_from = heap > 0 ? local_from_of(model, op) : 0};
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
