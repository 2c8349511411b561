/* The call graph of a run, heated by time. */
#include "view/picture/plan_graph.h"
#include "view/run/run_profile.h"

enum { MOST_NOTED_SITES = 8, MOST_NAMED_ABSENT = 3 };
#define SMALLEST_NOTED 0.1

static void add_highlight(struct arena *arena, struct plan_overlay *overlay, uint32_t function,
                          double heat, const char *note) {
    struct plan_highlight highlight = {
        .part = PART_FUNCTION, .index = function, .heat = (float)fmin(heat, 1), .note = note};
    VEC_PUSH(arena, overlay->highlights, highlight);
}

static const char *time_note(struct arena *arena, const struct hitter *hitter) {
    const char *threads =
        hitter->threads > 1 ? arena_format(arena, ", %u threads", hitter->threads) : "";
    return arena_format(arena, "%s in %s%s", describe_time(hitter->seconds).text,
                        format_counted(hitter->count, "call").text, threads);
}

/* Names a heavy instruction in the functions that hold it, without giving them its time. */
static void note_sites(struct arena *arena, struct plan_overlay *overlay,
                       const struct counted_row *row) {
    const char *note = arena_format(arena, "holds %s (%s in the whole run)", row->hitter->name,
                                    format_seconds(row->hitter->seconds).text);
    struct map noted = {arena};
    VEC_EACH (site, row->sites) {
        if (site->model->plan->is_recompiled || site->cheap_in || noted.count == MOST_NOTED_SITES)
            return;
        uint32_t function = function_of_op(site->model->plan, site->op);
        if (map_get(&noted, function) == NO_INDEX)
            add_highlight(arena, overlay, function, 0, note);
        map_put(&noted, function, 0);
    }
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
                      arena_copy_text(arena, describe_time(execution).text));
    string_vec absent = {0};
    VEC_EACH (hitter, hitters->all) {
        if (hitter->function != NO_INDEX)
            add_highlight(arena, &overlay, hitter->function,
                          longest > 0 ? hitter->seconds / longest : 0, time_note(arena, hitter));
        else if (hitter->kind == HITTER_FUNCTION && absent.count < MOST_NAMED_ABSENT)
            VEC_PUSH(arena, absent,
                     arena_format(arena, "%s, %s", hitter->name, time_note(arena, hitter)));
    }
    VEC_EACH (row, profile->blocks->rows)
        if (!row->hitter->is_inclusive &&
            row->hitter->seconds > SMALLEST_NOTED * hitters->instruction_seconds)
            note_sites(arena, &overlay, row);
    const struct failure_site *site = find_failure_site(arena, run, false);
    if (site && site->model == run_model(run))
        add_highlight(arena, &overlay, function_of_op(run_plan(run), site->op), 0,
                      site->is_exact ? "failed here" : "probably failed here");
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
