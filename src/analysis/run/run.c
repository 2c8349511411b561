#include "analysis/run/run.h"

/* A thread other than the main one can die while the run goes on. */
static bool has_ended_in_error(const struct run *run) {
    const struct error_report *error = run_error(run);
    return error && (!error->thread || text_equal(error->thread, "main"));
}

static bool continues(const struct run *run, const struct section *section) {
    switch (section->kind) {
    case SECTION_RECOMPILE:
        return !run->statistics && !has_ended_in_error(run);
    case SECTION_STATISTICS:
        if (section->statistics->origin == ORIGIN_SITES)
            return run->statistics && !run->site_statistics;
        /* Java's trace goes to standard error, and may overtake the statistics. */
        return !run->statistics && !(run->error && run_error(run)->title);
    case SECTION_ERROR:
        return !has_ended_in_error(run) &&
               !(error_is_from_compiler(section->error) && (run->statistics || run->plan));
    default:
        return false;
    }
}

static void add_section(struct arena *arena, struct run *run, const struct section *section) {
    if (section_is(section, PROGRAM_SECTIONS))
        run->plan = section;
    else if (section->kind == SECTION_RECOMPILE)
        VEC_PUSH(arena, run->recompiled, section);
    else if (section->kind == SECTION_ERROR)
        run->error = section;
    else if (run->statistics)
        run->site_statistics = section;
    else
        run->statistics = section;
}

run_vec find_runs(struct arena *arena, const struct dump *dump) {
    run_vec runs = {0};
    VEC_EACH (section, dump->sections) {
        if (section->kind == SECTION_CPLAN || section->kind == SECTION_LINEAGE)
            continue;
        if (!runs.count || !continues(&VEC_LAST(runs), section))
            VEC_PUSH(arena, runs, (struct run){.dump = dump, .line = section->line});
        add_section(arena, &VEC_LAST(runs), section);
    }
    return runs;
}

uint32_t run_at_line(run_vec runs, uint32_t line) {
    uint32_t later = VEC_FIRST_FROM(runs, line, line + 1);
    return later ? later - 1 : 0;
}

/* What a node adds to a figure; UNKNOWN_AMOUNT for a figure that is no sum over nodes. */
static double node_figure(const struct timed_node *node, enum figure figure) {
    switch (figure) {
    case FIGURE_EXECUTION:
        return node->seconds;
    case FIGURE_BLOCK_RECOMPILATION:
        return node->kind == TIMED_RECOMPILE ? node->seconds : 0;
    case FIGURE_SPARK_START:
        return node->kind == TIMED_SPARK_START ? node->seconds : 0;
    case FIGURE_REUSE_HITS_MEMORY:
        return (double)node->reused;
    case FIGURE_SPARK_EXECUTED:
        return real_exec(node) == EXEC_SPARK || node->is_remote ? (double)node->runs : 0;
    case FIGURE_PARFOR_LOOPS:
        return node->kind == TIMED_WORKERS ? (double)node->runs : 0;
    case FIGURE_RECOMPILED_BLOCKS:
        return node->kind == TIMED_RECOMPILE ? (double)node->runs : 0;
    default:
        return UNKNOWN_AMOUNT;
    }
}

double run_figure(const struct run *run, enum figure figure) {
    const struct run_record *record = run_record(run);
    if (!record || run->statistics)
        return statistics_figure(run_statistics(run), figure);
    if (figure == FIGURE_CPU && record->cpu_seconds > 0)
        return record->cpu_seconds;
    if (figure == FIGURE_GC)
        return record->collecting_seconds;
    double sum = figure == FIGURE_REUSE_HITS_MEMORY && !record->reuses ? UNKNOWN_AMOUNT : 0;
    for (uint32_t at = 0; at < record->nodes.count && sum >= 0;) {
        const struct timed_node *node = &record->nodes.items[at];
        sum += node_figure(node, figure);
        /* The wait for a parfor's workers is their share of the wall time. */
        at = node->kind == TIMED_WORKERS && figure == FIGURE_EXECUTION ? node->end : at + 1;
    }
    return sum;
}
