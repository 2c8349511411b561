#include "rules/rule.h"

#define MUCH_EVICTION 0.15
#define LEAST_SECONDS 0.1

/* A plain log has no such timer. A matrix is written to disk as it is released. */
static double seconds_evicting(const struct finding_context *context) {
    const struct line_times *times = context->model ? plan_times(context->model, false) : NULL;
    if (times)
        return waited_for(times->waits, TIMED_EVICT)->seconds +
               waited_for(times->waits, TIMED_RESTORE)->seconds;
    return known_figure(context->run, FIGURE_WRITES_DISK) > 0 && !context->hitters->are_thread_times
               ? known_figure(context->run, FIGURE_CACHE_RELEASE)
               : 0;
}

/* In MB; 0 if nothing tells of one that is larger than the run's. */
static double heap_that_keeps_all(const struct finding_context *context) {
    if (!context->model)
        return 0;
    const struct plan *plan = context->plan;
    const struct run_record *record = run_record(context->run);
    struct heap_advice planned = plan_heaps(context->model)->without_eviction;
    double heap = planned.certainty <= CERTAINTY_INFERRED || !record ? planned.megabytes : 0;
    double now = heap_mb_for(plan_budget(plan));
    if (record && heap <= now)
        heap = heap_mb_to_keep((double)record->peak.bytes, (double)record->peak.bytes,
                               plan_buffer_percent(plan));
    return heap > now ? heap : 0;
}

static void find(struct finding_context *context) {
    const struct run *run = context->run;
    double seconds = seconds_evicting(context);
    double whole = fmax(seconds, run_figure(run, FIGURE_EXECUTION));
    if (seconds < LEAST_SECONDS || seconds < MUCH_EVICTION * whole)
        return;
    double heap = heap_that_keeps_all(context);
    struct finding finding = {.line = figure_line(run, FIGURE_CACHE_RELEASE),
                              .saving = seconds / whole,
                              .gone_from = heap * MEGABYTE * BUDGET_SHARE};
    if (heap)
        finding.advice = arena_format(context->arena, "A larger heap stops that%s.",
                                      suggest_heap(context->arena, heap));
    report_finding(context, NO_INDEX, finding, "evicting took %s", format_seconds(seconds).text);
}

const struct finding_rule evicting_rule = {
    "evicting", "matrices go to disk and back, for want of heap",
    "Raise the heap, or sysds.caching.bufferpoollimit.", find};
