#include "rules/rule.h"

enum { MANY_CACHE_WRITES = 10 };

static void find(struct finding_context *context) {
    static const enum figure gains[] = {FIGURE_REUSE_HITS_DISK, FIGURE_REUSE_INSTRUCTIONS,
                                        FIGURE_REUSE_BLOCKS, FIGURE_REUSE_FUNCTIONS,
                                        FIGURE_REUSE_REWRITES};
    const struct run *run = context->run;
    double writes = run_figure(run, FIGURE_REUSE_WRITES_MEMORY);
    bool is_filled = run_record(run) ? run_record(run)->state == RUN_FINISHED
                                     : writes >= MANY_CACHE_WRITES && !run->error;
    for (size_t at = 0; at < COUNT_OF(gains); at++)
        is_filled &= run_figure(run, gains[at]) <= 0;
    if (!is_filled || run_figure(run, FIGURE_REUSE_HITS_MEMORY) != 0)
        return;
    struct finding finding = {.line = figure_line(run, FIGURE_REUSE_HITS_MEMORY)};
    if (writes < 0)
        report_finding(context, NO_INDEX, finding, "reuse was on, and no result was used again");
    else
        report_finding(context, NO_INDEX, finding,
                       "%s results were cached, and none was used again",
                       format_count((int64_t)fmin(writes, 1e18)).text);
}

const struct finding_rule reuse_without_hits_rule = {"reuse-without-hits",
                                                     "lineage reuse costs time and saves none",
                                                     "Run this script without -lineage.", find};
