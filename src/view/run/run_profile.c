#include "view/run/run_profile.h"

#include "base/units.h"
#include "view/findings_view.h"
#include "view/record/record_view.h"

struct run_profile run_profile_of(struct arena *arena, const struct run *run, bool all) {
    struct run_profile profile = {
        .arena = arena, .run = run, .all = all, .hitters = find_hitters(arena, run)};
    profile.blocks = block_times_of(arena, run, profile.hitters);
    if (run_record(run))
        profile.times = plan_times(run_model(run), all);
    return profile;
}

const char *describe_time(struct arena *arena, double seconds) {
    return seconds == 0 ? "< 1 ms" : arena_format(arena, "%s", format_seconds(seconds).text);
}

static void describe_missing_parts(struct document *document, const struct run *run) {
    const struct statistics *statistics = run_statistics(run);
    bool is_compiled = !run->error || !error_is_from_compiler(run_error(run));
    bool is_driver = !statistics || statistics->origin == ORIGIN_DRIVER;
    bool lacks_times = is_compiled && !statistics_table(statistics, TABLE_INSTRUCTIONS);
    bool lacks_plan = is_compiled && is_driver && !run->plan;
    bool lacks_reprints = run->plan && !run->recompiled.count &&
                          (run_figure(run, FIGURE_RECOMPILED_BLOCKS) > 0 ||
                           run_figure(run, FIGURE_RECOMPILED_FUNCTIONS) > 0);
    if (lacks_times || lacks_plan || lacks_reprints)
        document_heading(document, 2, "To see more, run SystemDS with");
    if (lacks_times)
        document_text(document, TONE_QUIET, "-stats, for the time of each instruction");
    if (lacks_plan)
        document_text(document, TONE_QUIET,
                      "-explain runtime, to place times and errors in the script");
    if (lacks_reprints)
        document_text(document, TONE_QUIET,
                      "-explain recompile_runtime, for what recompilation changed");
}

void describe_run(struct document *document, const struct run_profile *profile) {
    const struct run *run = profile->run;
    if (profile->times) {
        describe_record(document, profile->times, profile->all);
        describe_findings(document, profile->findings, profile->all);
        return;
    }
    if (run->plan && !run->statistics)
        document_text(document, TONE_PLAIN, "%s",
                      view_of(run->plan)->headline(profile->arena, run->plan));
    describe_run_failure(document, run, profile->all);
    describe_run_time(document, profile);
    describe_run_blocks(document, profile);
    describe_run_hitters(document, profile);
    describe_run_caches(document, run);
    if (run->site_statistics) {
        document_heading(document, 2, "%s",
                         statistics_view.headline(profile->arena, run->site_statistics));
        statistics_view.describe(document, run->site_statistics,
                                 &(struct view_options){.all = profile->all});
    }
    describe_run_recompilation(document, run, profile->all);
    describe_findings(document, profile->findings, profile->all);
    describe_missing_parts(document, run);
}
