#include "rules/rule.h"

static const char *dominant_advice(const struct run *run, const struct hitter *top) {
    if (top->exec == EXEC_SPARK || known_figure(run, FIGURE_SPARK_COLLECT) >= top->seconds / 2)
        return "It pays for the lazy Spark work before it: look at what makes its inputs.";
    if (known_figure(run, FIGURE_CACHE_ACQUIRE) >= top->seconds / 2)
        return "Much of that may be waiting for its inputs: explain analyze tells them apart.";
    return NULL;
}

/* A record ranks its lines instead. Spark's start is charged to whichever instruction is first. */
static void find(struct finding_context *context) {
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
    struct finding finding = {.line = top->row->line,
                              .weight = top->seconds,
                              .advice = dominant_advice(run, top),
                              .candidate_model = sites.count ? sites.items[0].model : NULL,
                              .candidate = sites.count ? sites.items[0].op : NO_INDEX,
                              .candidate_count = sites.count};
    report_finding(context, NO_INDEX, finding, "%s took %s, %s of the run", top->name,
                   format_seconds(top->seconds).text, format_percent(top->seconds / whole).text);
}

const struct finding_rule dominant_instruction_rule = {"dominant-instruction",
                                                       "one instruction takes most of the time",
                                                       "Start here.", find, RULE_IS_NOTE};
