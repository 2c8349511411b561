#include "analysis/run/run.h"

#include "analysis/record/record_statistics.h"
#include "base/text.h"

/* A thread other than the main one can die while the run goes on. */
static bool has_ended_in_error(const struct run *run) {
    const struct error_report *error = run_error(run);
    return error && (!error->thread || text_equal(error->thread, "main"));
}

static bool sums_up_sites(const struct section *section) {
    return section->statistics->origin == ORIGIN_SITES;
}

static bool continues(const struct run *run, const struct section *section) {
    switch (section->kind) {
    case SECTION_RECOMPILE:
        return !run->statistics && !has_ended_in_error(run);
    case SECTION_STATISTICS:
        if (sums_up_sites(section))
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
    uint32_t low = 0, high = runs.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(runs.items[middle].line <= line ? &low : &high) = middle;
    }
    return low;
}

double run_figure(const struct run *run, enum figure figure) {
    return run_record(run) && !run->statistics ? record_figure(run_record(run), figure)
                                               : statistics_figure(run_statistics(run), figure);
}
