/* What following a finding's advice would save. */
#include "rules/rule.h"

static const struct line_times *times_of(struct finding_context *context) {
    const struct line_times *times = plan_times(context->model, false);
    return times && times->seconds > 0 ? times : NULL;
}

bool has_sure_cost(struct finding_context *context, uint32_t op) {
    return times_of(context) || has_sure_shapes(context->model, op);
}

double share_of_op(struct finding_context *context, uint32_t op) {
    return share_of_run(context, op, plan_work(context->model)->of_op[op]);
}

double sure_share(struct finding_context *context, uint32_t op) {
    return has_sure_cost(context, op) ? share_of_op(context, op) : 0;
}

double share_of_spark(struct finding_context *context, uint32_t op) {
    double cost = 0;
    for (struct task task = {context->model, op}; next_task(&task);) {
        struct work there = work_of_one_run(&task.load);
        task.load.is_distributed = false;
        struct work here = work_of_one_run(&task.load);
        cost += fmax(0, work_cost(&there) - work_cost(&here)) * task.runs.in_sequence;
    }
    return share_of_run(context, op, cost);
}

/* A call has the time of all that it leads to; any other operation shares its line's own. */
static double share_of_record(struct finding_context *context, uint32_t op, double cost) {
    struct model *model = context->model;
    struct location source = source_of(model, op);
    const struct line_facts *line = line_at(model, source);
    const struct line_time *time = line_time_at(times_of(context), source);
    if (!line || !time)
        return 0;
    bool calls = class_in(model->plan, op) == OP_CALL;
    double seconds = calls ? time->total_seconds : time->seconds;
    /* Whichever line comes first waits for Spark to start. */
    seconds -= waited_for(time->waits, TIMED_SPARK_START)->seconds;
    return fmin(1, cost / (calls ? line->work : line->own_work)) * fmax(0, seconds) /
           times_of(context)->seconds;
}

/* By block, the share of a plain log's time that one unit of its work stands for. */
static const double *block_shares(struct finding_context *context) {
    const struct plan *plan = context->plan;
    if (context->block_shares)
        return context->block_shares;
    const struct block_times *times = block_times_in(context);
    double whole = fmax(times->seconds, run_figure(context->run, FIGURE_EXECUTION));
    context->block_shares = NEW_ARRAY(context->arena, double, plan->blocks.count);
    VEC_EACH (time, times->blocks) {
        const struct block *block = &plan->blocks.items[time->block];
        double work = 0;
        for (uint32_t op = block->first_op; op < block->end_op; op++)
            work += plan_work(context->model)->of_op[op];
        context->block_shares[time->block] = work > 0 ? time->seconds / whole / work : 0;
    }
    return context->block_shares;
}

double share_of_run(struct finding_context *context, uint32_t op, double cost) {
    if (cost <= 0)
        return 0;
    if (times_of(context))
        return share_of_record(context, op, cost);
    if (block_times_in(context)->runs)
        return cost * block_shares(context)[op_in(context->plan, op)->block];
    return share_of_work(context->model, cost);
}

bool is_trifling(struct finding_context *context, double share) {
    double seconds = run_figure(context->run, FIGURE_EXECUTION);
    return share < NOTICEABLE ||
           share * (seconds > 0 ? seconds : plan_work(context->model)->in_sequence) <
               NOTICEABLE_SECONDS;
}
