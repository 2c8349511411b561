#include "view/run/run_profile.h"

#include "view/findings_view.h"
#include "view/record/record_view.h"

struct run_profile run_profile_of(struct arena *arena, const struct run *run, bool all) {
    struct run_profile profile = {arena, run, all, find_hitters(arena, run)};
    profile.blocks = block_times_of(arena, run, profile.hitters);
    profile.times = run_record(run) ? plan_times(run_model(run), all) : NULL;
    return profile;
}

struct quantity describe_time(double seconds) {
    return seconds == 0 ? (struct quantity){"< 1 ms"} : format_seconds(seconds);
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

const char *describe_run_duration(struct arena *arena, const struct run *run) {
    double elapsed = run_figure(run, FIGURE_ELAPSED);
    double compilation = run_figure(run, FIGURE_COMPILATION);
    double execution = run_figure(run, FIGURE_EXECUTION);
    /* A federated worker, and a script run through an API, print zeros. */
    if (elapsed > 0 && compilation >= 0 && execution >= 0)
        return arena_format(arena, "%s: %s to compile, %s to execute", format_seconds(elapsed).text,
                            format_seconds(compilation).text, format_seconds(execution).text);
    if (elapsed > 0)
        return arena_format(arena, "%s", format_seconds(elapsed).text);
    return statistics_were_timed(run_statistics(run))
               ? arena_format(arena, "%s to execute", format_seconds(execution).text)
               : "";
}

void describe_run_brief(struct document *document, const struct run *run) {
    struct arena *scratch = arena_child(document->arena);
    if (run->error) {
        const char *location = describe_error_location(scratch, run_error(run));
        document_text(document, TONE_BAD, "Failed%s%s: %s @%u", *location ? " in " : "", location,
                      error_cause_text(scratch, run_error(run)), run->error->line);
    }
    const char *duration = describe_run_duration(scratch, run);
    if (*duration)
        document_text(document, TONE_PLAIN, "Ran for %s", duration);
    const struct hitters *hitters = find_hitters(scratch, run);
    VEC_EACH (hitter, hitters->all) {
        if (hitter->is_inclusive || hitter->seconds <= 0)
            continue;
        document_text(
            document, TONE_PLAIN, "Slowest instruction: %s, %s%s in %s, %s of the listed time @%u",
            hitter->name, format_seconds(hitter->seconds).text,
            hitters->are_thread_times ? " (all threads)" : "",
            format_counted(hitter->count, "call").text,
            format_percent(hitter->seconds / hitters->instruction_seconds).text, hitter->row->line);
        break;
    }
    arena_destroy(scratch);
}
