#include "rules/rule.h"

#define MUCH_RECOMPILATION (1 / 3.)

static void find(struct finding_context *context) {
    const struct run *run = context->run;
    double blocks = known_figure(run, FIGURE_BLOCK_RECOMPILATION);
    double functions = known_figure(run, FIGURE_FUNCTION_RECOMPILATION);
    double seconds = blocks + functions, execution = run_figure(run, FIGURE_EXECUTION);
    double whole = context->hitters->are_thread_times
                       ? fmax(execution, context->hitters->instruction_seconds + seconds)
                       : execution;
    if (seconds < LONG_ENOUGH || execution <= 0 || seconds < MUCH_RECOMPILATION * whole)
        return;
    uint32_t line = figure_line(run, blocks >= functions ? FIGURE_BLOCK_RECOMPILATION
                                                         : FIGURE_FUNCTION_RECOMPILATION);
    report_finding(context, NO_INDEX, (struct finding){.line = line, .weight = seconds},
                   "recompiling took %s, %s of the run", format_seconds(seconds).text,
                   format_percent(seconds / fmax(whole, seconds)).text);
}

const struct finding_rule dominant_recompilation_rule = {
    "dominant-recompilation", "recompiling takes much of the time",
    "Keep the shapes in a hot loop fixed: mask rows, for one, and do not remove them.", find,
    RULE_IS_NOTE};
