#include "rules/rule.h"

#define ABOVE_WALL 1.05

static bool counts_recursion(struct finding_context *context, const struct heavy_hitter *row) {
    VEC_EACH (counted, block_times_in(context)->rows) {
        if (counted->hitter->row != row || counted->hitter->kind != HITTER_FUNCTION)
            continue;
        if (counted->function != NO_INDEX)
            return plan_calls(context->model)->nodes[counted->function].recursive;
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
    VEC_EACH (row, table->rows)
        if (row->amount > ABOVE_WALL * wall)
            report_finding(context, NO_INDEX,
                           (struct finding){
                               .line = row->line,
                               .weight = row->amount,
                               .amount = row->amount,
                               .whole = wall,
                               .subject = row->name,
                               .advice = counts_recursion(context, row)
                                             ? "Each level of a recursion counts those below again."
                                             : NULL});
}

static const char *say(struct arena *arena, const struct finding *finding) {
    return arena_format(arena, "%s took %s in an execution of %s", finding->subject,
                        format_seconds(finding->amount).text, format_seconds(finding->whole).text);
}

const struct finding_rule time_above_wall_rule = {
    "time-above-wall",
    SEVERITY_NOTE,
    "a row took longer than the whole run",
    "Read it as the sum over threads, not as wall time.",
    find,
    say};
