/* The call graph of a run, heated by time. */
#include <math.h>

#include "base/text.h"
#include "base/units.h"
#include "view/picture/plan_graph.h"
#include "view/run/run_brief.h"
#include "view/run/run_profile.h"

enum { MOST_NOTED_SITES = 8, MOST_NAMED_ABSENT = 3 };
#define SMALLEST_NOTED 0.1

static void add_highlight(struct arena *arena, struct plan_overlay *overlay, uint32_t function,
                          double heat, const char *note) {
    VEC_PUSH(
        arena, overlay->highlights,
        (struct plan_highlight){
            .part = PART_FUNCTION, .index = function, .heat = (float)fmin(heat, 1), .note = note});
}

static const char *time_note(struct arena *arena, const struct hitter *hitter) {
    return arena_format(arena, "%s in %s call%s%s", describe_time(arena, hitter->seconds),
                        format_count(hitter->count).text, plural((uint64_t)hitter->count),
                        hitter->threads > 1 ? arena_format(arena, ", %u threads", hitter->threads)
                                            : "");
}

/* Names a heavy instruction in the functions that hold it, without giving them its time. */
static void note_sites(const struct run_profile *profile, struct plan_overlay *overlay,
                       const struct hitter *hitter) {
    const struct plan *plan = run_plan(profile->run);
    site_vec sites = timed_sites(profile->blocks, hitter);
    uint32_t noted[MOST_NOTED_SITES], count = 0;
    VEC_EACH (site, sites) {
        if (site->model->plan != plan || site->cheap_in || count == MOST_NOTED_SITES)
            return;
        uint32_t function = plan->blocks.items[plan->ops.items[site->op].block].function, at = 0;
        while (at < count && noted[at] != function)
            at++;
        if (at < count)
            continue;
        noted[count++] = function;
        add_highlight(profile->arena, overlay, function, 0,
                      arena_format(profile->arena, "holds %s (%s in the whole run)", hitter->name,
                                   format_seconds(hitter->seconds).text));
    }
}

static void add_failure(const struct run_profile *profile, struct plan_overlay *overlay) {
    const struct failure_site *site = find_failure_site(profile->arena, profile->run, false);
    if (!site || site->model->plan->is_recompiled)
        return;
    add_highlight(
        profile->arena, overlay,
        site->model->plan->blocks.items[site->model->plan->ops.items[site->op].block].function, 0,
        site->is_exact ? "failed here" : "probably failed here");
}

struct graph *run_graph(const struct run_profile *profile, const struct view_options *options) {
    struct arena *arena = profile->arena;
    const struct run *run = profile->run;
    const struct hitters *hitters = profile->hitters;
    struct plan_overlay overlay = {.heat_meaning = "time, with all that it calls"};
    const char *duration = describe_run_duration(arena, run);
    if (*duration)
        overlay.title = arena_format(arena, "Ran for %s", duration);
    double execution = run_figure(run, FIGURE_EXECUTION), longest = execution;
    VEC_EACH (hitter, hitters->all)
        longest = hitter->kind == HITTER_FUNCTION ? fmax(longest, hitter->seconds) : longest;
    if (execution > 0)
        add_highlight(arena, &overlay, run_plan(run)->main, execution / longest,
                      describe_time(arena, execution));
    string_vec absent = {0};
    VEC_EACH (hitter, hitters->all) {
        uint32_t function = timed_function(profile->blocks, hitter);
        if (function != NO_INDEX)
            add_highlight(arena, &overlay, function, longest > 0 ? hitter->seconds / longest : 0,
                          time_note(arena, hitter));
        else if (hitter->kind == HITTER_FUNCTION && absent.count < MOST_NAMED_ABSENT)
            VEC_PUSH(arena, absent,
                     arena_format(arena, "%s, %s", hitter->name, time_note(arena, hitter)));
    }
    VEC_EACH (hitter, hitters->all)
        if (!hitter->is_inclusive &&
            hitter->seconds > SMALLEST_NOTED * hitters->instruction_seconds)
            note_sites(profile, &overlay, hitter);
    add_failure(profile, &overlay);
    struct view_options calls = *options;
    calls.view = VIEW_CALLS;
    struct graph *graph = plan_graph_with(arena, run->plan, &calls, &overlay);
    VEC_EACH (name, absent)
        graph_note(graph, "No single function of the plan: %s", *name);
    if (hitters->are_thread_times)
        graph_note(graph, "The times of threads are added up.");
    if (!hitters->all.count)
        graph_note(graph, "For times, run SystemDS with -stats.");
    return graph;
}
