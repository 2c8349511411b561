#include "rules/rule.h"

#define ABOVE_WALL 1.05

static bool counts_recursion(struct finding_context *context, const struct heavy_hitter *row) {
    VEC_EACH (counted, block_times_in(context)->rows) {
        if (counted->hitter->row != row || counted->hitter->kind != HITTER_FUNCTION)
            continue;
        if (counted->hitter->function != NO_INDEX)
            return plan_calls(context->model)->nodes[counted->hitter->function].recursive;
        return !context->hitters->are_thread_times;
    }
    return false;
}

static void find(struct finding_context *context) {
    const struct hitter_table *table =
        statistics_table(run_statistics(context->run), TABLE_INSTRUCTIONS);
    double wall = run_figure(context->run, FIGURE_EXECUTION);
    if (!table || wall < 0)
        return;
    VEC_EACH (row, table->rows) {
        if (row->amount <= ABOVE_WALL * wall)
            continue;
        struct finding finding = {.line = row->line, .weight = row->amount};
        if (counts_recursion(context, row))
            finding.advice = "Each level of a recursion counts those below again.";
        report_finding(context, NO_INDEX, finding, "%s took %s in an execution of %s", row->name,
                       format_seconds(row->amount).text, format_seconds(wall).text);
    }
}

const struct finding_rule time_above_wall_rule = {
    "time-above-wall", "a row took longer than the whole run",
    "Read it as the sum over threads, not as wall time.", find, RULE_IS_NOTE};
