/* Findings about where a run's time went. */
#include <math.h>

#include "analysis/finding_rules.h"

#define ABOVE_WALL 1.05
#define LONG_ENOUGH 1.0 /* seconds */
#define MUCH_RECOMPILATION (1 / 3.)
enum { MANY_CACHE_WRITES = 10 };

static double known_figure(const struct run *run, enum figure figure) {
    return fmax(0, run_figure(run, figure));
}

static const char *dominant_advice(const struct run *run, const struct hitter *top) {
    if (top->exec == EXEC_SPARK || known_figure(run, FIGURE_SPARK_COLLECT) >= top->seconds / 2)
        return "It pays for the lazy Spark work before it: look at what makes its inputs.";
    if (known_figure(run, FIGURE_CACHE_ACQUIRE) >= top->seconds / 2)
        return "Much of that may be waiting for its inputs: explain analyze tells them apart.";
    return NULL;
}

/* A record ranks its lines instead. Spark's start is charged to whichever instruction is first. */
void find_dominant_instruction(struct finding_context *context) {
    const struct run *run = context->run;
    const struct hitter *top = NULL;
    VEC_EACH (hitter, context->hitters->all)
        if (!top && !hitter->is_inclusive)
            top = hitter;
    double execution = run_figure(run, FIGURE_EXECUTION);
    double whole = fmax(execution, context->hitters->instruction_seconds);
    double start = known_figure(run, FIGURE_SPARK_START);
    if (!top || run_record(run) || execution < LONG_ENOUGH ||
        top->seconds - (start < top->seconds ? start : 0) < fmax(LONG_ENOUGH, whole / 2))
        return;
    site_vec sites = timed_sites(block_times_in(context), top);
    report_finding(context, NO_INDEX,
                   (struct finding){.line = top->row->line,
                                    .weight = top->seconds,
                                    .amount = top->seconds,
                                    .whole = whole,
                                    .subject = top->name,
                                    .advice = dominant_advice(run, top),
                                    .candidate_plan = sites.count ? sites.items[0].plan : NULL,
                                    .candidate = sites.count ? sites.items[0].op : NO_INDEX,
                                    .candidate_count = sites.count});
}

static bool counts_recursion(struct finding_context *context, const struct heavy_hitter *row) {
    VEC_EACH (counted, block_times_in(context)->rows) {
        if (counted->hitter->row != row || counted->hitter->kind != HITTER_FUNCTION)
            continue;
        if (counted->function != NO_INDEX)
            return plan_calls(context->plan)->nodes[counted->function].recursive;
        return !context->hitters->are_thread_times;
    }
    return false;
}

void find_times_above_wall(struct finding_context *context) {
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

void find_reuse_without_hits(struct finding_context *context) {
    static const enum figure gains[] = {FIGURE_REUSE_HITS_DISK, FIGURE_REUSE_INSTRUCTIONS,
                                        FIGURE_REUSE_BLOCKS, FIGURE_REUSE_FUNCTIONS,
                                        FIGURE_REUSE_REWRITES};
    const struct run *run = context->run;
    double writes = run_figure(run, FIGURE_REUSE_WRITES_MEMORY);
    bool is_filled = run_record(run) ? run_record(run)->state == RUN_FINISHED
                                     : writes >= MANY_CACHE_WRITES && !run->error;
    for (size_t at = 0; at < COUNT_OF(gains); at++)
        is_filled &= run_figure(run, gains[at]) <= 0;
    if (is_filled && run_figure(run, FIGURE_REUSE_HITS_MEMORY) == 0)
        report_finding(
            context, NO_INDEX,
            (struct finding){.line = figure_line(run, FIGURE_REUSE_HITS_MEMORY), .amount = writes});
}

void find_dominant_recompilation(struct finding_context *context) {
    const struct run *run = context->run;
    double blocks = known_figure(run, FIGURE_BLOCK_RECOMPILATION);
    double functions = known_figure(run, FIGURE_FUNCTION_RECOMPILATION);
    double seconds = blocks + functions, execution = run_figure(run, FIGURE_EXECUTION);
    double whole = context->hitters->are_thread_times
                       ? fmax(execution, context->hitters->instruction_seconds + seconds)
                       : execution;
    if (seconds >= LONG_ENOUGH && execution > 0 && seconds >= MUCH_RECOMPILATION * whole)
        report_finding(
            context, NO_INDEX,
            (struct finding){.line = figure_line(run, blocks >= functions
                                                          ? FIGURE_BLOCK_RECOMPILATION
                                                          : FIGURE_FUNCTION_RECOMPILATION),
                             .weight = seconds,
                             .amount = seconds,
                             .whole = fmax(whole, seconds)});
}
