#include <float.h>

#include "rules/rule.h"

void report_finding(struct finding_context *context, uint32_t op, struct finding finding,
                    const char *format, ...) {
    finding.words = FORMATTED(context->arena, format);
    finding.rule = context->rule;
    finding.op = op;
    finding.is_measured = run_record(context->run) != NULL;
    if (op != NO_INDEX) {
        finding.model = context->model;
        finding.line = op_in(context->plan, op)->line;
        if (!finding.source.first)
            locate_finding(context->model, NO_INDEX, op, &finding);
    }
    VEC_PUSH(context->arena, context->findings, finding);
}

void locate_finding(struct model *model, uint32_t call, uint32_t op, struct finding *finding) {
    const struct plan *plan = model->plan;
    finding->source = source_of(model, op);
    finding->inside = builtin_around(model, op);
    if (call == NO_INDEX || !finding->inside || !source_of(model, call).first)
        return;
    const char *callee = key_of_function(plan, op_callee(plan, op_in(plan, call)));
    const char *around = builtin_around(model, call);
    /* Else the user's own function calls the built-in one. */
    if (around || key_is_builtin(callee)) {
        finding->source = source_of(model, call);
        finding->inside = around ? around : name_of_key(callee);
    }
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
        return (struct repetition){context->blocks->runs[op_in(model->plan, op)->block], true};
    bool is_sure = !planned.assumed && !planned.basis && !planned.guessed_loops;
    return (struct repetition){planned.count, is_sure, planned.guessed_loops};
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
    return model->plan->ops.items[op].exec == EXEC_SPARK && class_in(model->plan, op) != OP_WRITE &&
           shown_on_spark(model, op);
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
    for (const struct execution *each = executions_of(model, op); each; each = each->next)
        for (uint32_t at = 0; at <= each->argument_count && each->runs.most > 0; at++)
            if (!has_sure_shape(value_in(each, at)))
                return false;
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
    return (struct finding){.saving = may_move ? share_of_spark(context, op) : 0,
                            /* A lazy operation takes no time of its own in a record. */
                            .at_stake =
                                fmax(share_of_work(model, plan_work(model)->of_op[op]), DBL_MIN),
                            .gone_from = heap > 0 ? local_from_of(model, op) : 0};
}

bool declares_unknown_size(const struct plan *plan, uint32_t first, uint32_t end) {
    VEC_RANGE (op, plan->ops, first, end)
        if (op_class_of(op) == OP_DECLARE && has_unknown_size(plan, op))
            return true;
    return false;
}

bool is_users(struct model *model, uint32_t op) {
    const char *key = key_of_function(model->plan, function_of_op(model->plan, op));
    return !key_is_builtin(key) && !builtin_around(model, op);
}

const char *how_often(struct arena *arena, struct repetition runs) {
    struct quantity count = format_count((int64_t)fmin(round(runs.count), 1e18));
    return runs.is_sure ? arena_format(arena, "about %s times", count.text) : "each time";
}
